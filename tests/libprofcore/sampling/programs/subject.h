/* The program that the tests profile. Its arguments are steps, which it takes in turn. */
#ifndef TESTS_SUBJECT_H
#define TESTS_SUBJECT_H

#include <stdbool.h>
#include <time.h>

/* A step is written NAME or NAME=NUMBER, the number being seconds or a count. */
typedef struct step {
    const char *name;
    void (*take)(double number);
} step_t;

/* Each ends with a zeroed entry. */
extern const step_t work_steps[];
extern const step_t hazard_steps[];
extern const step_t signal_steps[];

/* The arguments after the step that is being taken. */
extern char **later_words;

static inline double seconds_on(clockid_t clock)
{
    struct timespec now = {0, 0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

typedef struct work_budget {
    double cpu_end;
    double next_check; /* on the monotonic clock */
} work_budget_t;

/* The CPU clock is read seldom, since a busy kernel may switch threads at each read. A thread can
 * then miss every tick, and CPU timers fire only at ticks. */
static inline bool has_work_left(work_budget_t *budget)
{
    const double now = seconds_on(CLOCK_MONOTONIC);
    if (now >= budget->next_check)
        budget->next_check = now + (budget->cpu_end - seconds_on(CLOCK_THREAD_CPUTIME_ID));
    return now < budget->next_check;
}

/* Work is measured in the thread's CPU time, so that other load changes no count of samples. */
#define FOR_CPU_SECONDS(seconds)                                                                   \
    for (work_budget_t budget = {seconds_on(CLOCK_THREAD_CPUTIME_ID) + (seconds), 0};              \
         has_work_left(&budget);)

#define BURN(seconds)                                                                              \
    FOR_CPU_SECONDS(seconds)                                                                       \
    for (volatile int turn = 0; turn < 200000; turn = turn + 1)

void first(double seconds);
void second(double seconds);
void nap(double seconds);

#endif
