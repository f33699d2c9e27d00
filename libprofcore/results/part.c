#include "results/part.h"

#include "base/array.h"
#include "session/output.h"

#include <dirent.h>
#include <sys/stat.h>

enum { LONGEST_TEXTS = 1 << 16 };

static FILE *open_inside(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return fopen(pc_join_path(path, folder, name), "re");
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

/* A record that was cut short by a crash ends the file, and so do the zeros after the facts. */
static void visit_records(const char *folder, const char *name, pc_fact_fn *visit, void *data)
{
    FILE *stream = open_inside(folder, name);
    char *texts = stream ? malloc(LONGEST_TEXTS + 1) : NULL;
    pc_fact_t fact = {0};
    while (texts && fread(&fact.record, sizeof fact.record, 1, stream) == 1 &&
           (fact.record.kind != PC_RECORD_NONE || fact.record.texts_size > 0) &&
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

static void store_fact(const pc_fact_t *fact, void *data)
{
    pc_part_t *part = data;
    const size_t size = fact->record.texts_size + 1;
    char *texts = PC_MAKE_ROOM(part->facts, part->fact_count) ? malloc(size) : NULL;
    if (!texts)
        return;
    pc_fact_t *stored = &part->facts[part->fact_count++];
    stored->record = fact->record;
    stored->storage = memcpy(texts, fact->texts[0], size);
    split_texts(stored, texts);
}

char *pc_part_name(const pc_part_t *part, size_t text)
{
    const pc_fact_t *process = &part->facts[0];
    return pc_output_fill_in(process->texts[text], pc_part_pid(part), (pid_t)process->record.extra);
}

bool pc_part_read(pc_part_t *part, const char *folder)
{
    *part = (pc_part_t){.folder = pc_format("%s", folder)};
    if (part->folder)
        visit_records(folder, "facts", store_fact, part);
    if (part->fact_count > 0 && part->facts[0].record.kind == PC_RECORD_PROCESS) {
        part->stem = pc_part_name(part, PC_TEXT_STEM);
        part->suffix = pc_part_name(part, PC_TEXT_SUFFIX);
    }
    if (part->stem && part->suffix)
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
    free(part->stem);
    free(part->suffix);
    *part = (pc_part_t){0};
}

bool pc_part_read_cells(pc_part_t *part)
{
    FILE *stream = open_inside(part->folder, "cells");
    if (!stream)
        return false;
    struct stat status = {0};
    pc_cell_t life = {0};
    if (fread(&life, sizeof life, 1, stream) == 1)
        fstat(fileno(stream), &status);
    rewind(stream);
    const size_t count =
        life.life.cell_count ? life.life.cell_count : (size_t)status.st_size / sizeof life;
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

long pc_part_rank(const pc_part_t *part)
{
    return (long)part->facts[0].record.second - 1;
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
