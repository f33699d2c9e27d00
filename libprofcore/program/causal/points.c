#include "points.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct mean {
    _Atomic uint64_t sum;
    _Atomic uint64_t count;
} mean_t;

struct causal_point {
    causal_counter_t visits;
    causal_counter_t arrivals;
    _Atomic(causal_point_t *) next;
    bool latency;
    uint64_t earlier_visits;
    uint64_t earlier_arrivals;
    mean_t polled;
    mean_t at_hits;
    causal_tally_t tally;
    char name[];
};

static _Atomic(causal_point_t *) points;

static causal_point_t *new_point(bool latency, const char *name)
{
    size_t size = strlen(name) + 1;
    causal_point_t *point = calloc(1, sizeof *point + size);
    if (point) {
        point->latency = latency;
        memcpy(point->name, name, size);
    }
    return point;
}

/* It takes no lock, so that the child of a fork can still call it. */
static causal_point_t *find_or_add(bool latency, const char *name)
{
    for (_Atomic(causal_point_t *) *link = &points;;) {
        causal_point_t *point = *link;
        if (!point) {
            causal_point_t *added = new_point(latency, name);
            if (!added || atomic_compare_exchange_strong(link, &point, added))
                return added;
            free(added);
        }
        if (point->latency == latency && strcmp(point->name, name) == 0)
            return point;
        link = &point->next;
    }
}

causal_counter_t *causal_points_counter(int kind, const char *name)
{
    if (kind < CAUSAL_THROUGHPUT || kind > CAUSAL_DEPARTURE || !name)
        return NULL;
    causal_point_t *point = find_or_add(kind != CAUSAL_THROUGHPUT, name);
    if (!point)
        return NULL;
    return kind == CAUSAL_ARRIVAL ? &point->arrivals : &point->visits;
}

causal_point_t *causal_points_first(void)
{
    return points;
}

causal_point_t *causal_point_next(const causal_point_t *point)
{
    return point->next;
}

const char *causal_point_name(const causal_point_t *point)
{
    return point->name;
}

bool causal_point_is_latency(const causal_point_t *point)
{
    return point->latency;
}

uint64_t causal_point_visits(const causal_point_t *point)
{
    return point->visits.count;
}

causal_tally_t causal_point_tally(const causal_point_t *point)
{
    return point->tally;
}

static uint64_t unfinished(const causal_point_t *point)
{
    uint64_t departures = point->visits.count;
    uint64_t arrivals = point->arrivals.count;
    return arrivals > departures ? arrivals - departures : 0;
}

static void add_to(mean_t *mean, uint64_t value)
{
    mean->sum += value;
    mean->count++;
}

static double take_mean(mean_t *mean, double otherwise)
{
    uint64_t sum = atomic_exchange(&mean->sum, 0);
    uint64_t count = atomic_exchange(&mean->count, 0);
    return count > 0 ? (double)sum / (double)count : otherwise;
}

bool causal_points_begin(void)
{
    bool any_latency = false;
    for (causal_point_t *point = points; point; point = point->next) {
        point->earlier_visits = point->visits.count;
        point->earlier_arrivals = point->arrivals.count;
        take_mean(&point->polled, 0);
        take_mean(&point->at_hits, 0);
        any_latency |= point->latency;
    }
    return any_latency;
}

void causal_points_poll(void)
{
    for (causal_point_t *point = points; point; point = point->next)
        if (point->latency)
            add_to(&point->polled, unfinished(point));
}

void causal_points_note_hit(void)
{
    for (causal_point_t *point = points; point; point = point->next)
        if (point->latency)
            add_to(&point->at_hits, unfinished(point));
}

/* The time that a speed-up removes is time in the selected code, so it shortens only the requests
 * that are in flight then. */
static double virtual_in_flight(causal_point_t *point, double elapsed, double inserted)
{
    double polled = take_mean(&point->polled, (double)unfinished(point));
    double waited = polled * elapsed - take_mean(&point->at_hits, polled) * inserted;
    return waited / fmax(elapsed - inserted, 1);
}

void causal_points_end(int64_t elapsed, int64_t inserted)
{
    for (causal_point_t *point = points; point; point = point->next)
        point->tally = (causal_tally_t){
            .visits = point->visits.count - point->earlier_visits,
            .arrivals = point->arrivals.count - point->earlier_arrivals,
            .unfinished = unfinished(point),
            .in_flight = virtual_in_flight(point, (double)elapsed, (double)inserted),
        };
}
