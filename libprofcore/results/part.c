#include "results/part.h"

#include "runtime/array.h"
#include "runtime/events.h"
#include "runtime/output.h"

#include <dirent.h>
#include <sys/stat.h>

enum { LONGEST_TEXTS = 1 << 16 };

static FILE *open_inside(const char *folder, const char *name)
{
    char *path = pc_format("%s/%s", folder, name);
    FILE *stream = path ? fopen(path, "re") : NULL;
    free(path);
    return stream;
}

static void split_texts(pc_fact_t *fact, const char *texts)
{
    const char *end = texts + fact->record.texts_size;
    for (size_t i = 0; i < PC_MOST_TEXTS; i++) {
        fact->texts[i] = texts;
        texts += strlen(texts);
        texts += texts < end;
    }
}

/* A record that was cut short by a crash ends the file. */
static void visit_records(const char *folder, const char *name, pc_fact_fn *visit, void *data)
{
    FILE *stream = open_inside(folder, name);
    char *texts = stream ? malloc(LONGEST_TEXTS + 1) : NULL;
    pc_fact_t fact = {0};
    while (texts && fread(&fact.record, sizeof fact.record, 1, stream) == 1 &&
           fact.record.texts_size <= LONGEST_TEXTS &&
           fread(texts, 1, fact.record.texts_size, stream) == fact.record.texts_size) {
        texts[fact.record.texts_size] = '\0';
        split_texts(&fact, texts);
        visit(&fact, data);
    }
    free(texts);
    if (stream)
        fclose(stream);
}

static void keep_fact(const pc_fact_t *fact, void *data)
{
    pc_part_t *part = data;
    const size_t size = fact->record.texts_size + 1;
    char *texts = PC_MAKE_ROOM(part->facts, part->fact_count) ? malloc(size) : NULL;
    if (!texts)
        return;
    pc_fact_t *kept = &part->facts[part->fact_count++];
    kept->record = fact->record;
    kept->storage = memcpy(texts, fact->texts[0], size);
    split_texts(kept, texts);
}

bool pc_part_read(pc_part_t *part, const char *folder)
{
    *part = (pc_part_t){.folder = pc_format("%s", folder)};
    if (part->folder)
        visit_records(folder, "facts", keep_fact, part);
    if (part->fact_count > 0 && part->facts[0].record.kind == PC_RECORD_PROCESS)
        return true;
    pc_part_free(part);
    return false;
}

void pc_part_free(pc_part_t *part)
{
    pc_part_drop_cells(part);
    for (size_t i = 0; i < part->fact_count; i++)
        free(part->facts[i].storage);
    free(part->facts);
    free(part->folder);
    *part = (pc_part_t){0};
}

bool pc_part_read_cells(pc_part_t *part)
{
    FILE *stream = open_inside(part->folder, "cells");
    if (!stream)
        return false;
    struct stat status = {0};
    fstat(fileno(stream), &status);
    const size_t count = (size_t)status.st_size / sizeof(pc_cell_t);
    if (count > 0 && count <= PC_MOST_CELLS) {
        part->cells = malloc(count * sizeof *part->cells);
        part->nodes = calloc(count, sizeof *part->nodes);
    }
    if (part->cells && part->nodes)
        part->cell_count = (uint32_t)fread(part->cells, sizeof *part->cells, count, stream);
    fclose(stream);
    if (part->cell_count == 0)
        pc_part_drop_cells(part);
    return part->cell_count > 0;
}

void pc_part_drop_cells(pc_part_t *part)
{
    free(part->cells);
    free(part->nodes);
    part->cells = NULL;
    part->nodes = NULL;
    part->cell_count = 0;
}

pid_t pc_part_pid(const pc_part_t *part)
{
    return (pid_t)part->facts[0].record.id;
}

const pc_fact_t *pc_part_find(const pc_part_t *part, pc_record_kind_t kind, uint32_t id)
{
    for (size_t i = 0; i < part->fact_count; i++) {
        if (part->facts[i].record.kind == kind && part->facts[i].record.id == id)
            return &part->facts[i];
    }
    return NULL;
}

const pc_cell_t *pc_part_cell(const pc_part_t *part, uint32_t number, pc_cell_kind_t kind)
{
    return number < part->cell_count && part->cells[number].kind == kind ? &part->cells[number]
                                                                         : NULL;
}

static int is_piece(const struct dirent *entry)
{
    return strncmp(entry->d_name, PC_EVENTS_PREFIX, strlen(PC_EVENTS_PREFIX)) == 0;
}

void pc_part_visit_events(const pc_part_t *part, pc_fact_fn *visit, void *data)
{
    struct dirent **pieces = NULL;
    const int count = scandir(part->folder, &pieces, is_piece, versionsort);
    for (int i = 0; i < count; i++) {
        visit_records(part->folder, pieces[i]->d_name, visit, data);
        free(pieces[i]);
    }
    free(pieces);
}
