#include "image.h"

#include "base/array.h"

/* Addresses of the file that belong to one source line. */
typedef struct row {
    uint64_t start;
    uint64_t end;
    const char *file;
    uint32_t line;
} row_t;

struct causal_image {
    pc_module_t *module;
    uintptr_t bias;
    row_t *rows; /* in rising order */
    size_t row_count;
};

static void add_row(uint64_t start, uint64_t end, const char *file, uint32_t line, void *data)
{
    causal_image_t *image = data;
    if (PC_MAKE_ROOM(image->rows, image->row_count))
        image->rows[image->row_count++] = (row_t){start, end, file, line};
}

static int compare_rows(const void *left, const void *right)
{
    const row_t *a = left, *b = right;
    return PC_COMPARE(a->start, b->start);
}

causal_image_t *causal_image_open(const char *path, uintptr_t bias)
{
    causal_image_t *image = calloc(1, sizeof *image);
    if (!image)
        return NULL;
    image->bias = bias;
    image->module = pc_module_open(path);
    if (!image->module) {
        free(image);
        return NULL;
    }
    pc_module_lines(image->module, add_row, image);
    pc_sort(image->rows, image->row_count, sizeof *image->rows, compare_rows);
    return image;
}

void causal_image_close(causal_image_t *image)
{
    if (!image)
        return;
    pc_module_close(image->module);
    free(image->rows);
    free(image);
}

static causal_range_t in_memory(const causal_image_t *image, uint64_t start, uint64_t end)
{
    return (causal_range_t){image->bias + start, image->bias + end};
}

static int compare_with_row(const void *key, const void *element)
{
    uint64_t offset = *(const uint64_t *)key;
    const row_t *row = element;
    return (offset >= row->end) - (offset < row->start);
}

causal_range_t causal_image_range(causal_image_t *image, uintptr_t address)
{
    uint64_t offset = address - image->bias;
    const row_t *row = NULL;
    if (image->rows)
        row = bsearch(&offset, image->rows, image->row_count, sizeof *row, compare_with_row);
    return row ? in_memory(image, row->start, row->end) : in_memory(image, offset, offset + 1);
}

causal_spot_t causal_image_spot(causal_image_t *image, uintptr_t address)
{
    uint64_t offset = address - image->bias;
    causal_spot_t spot = {.range = causal_image_range(image, address)};
    spot.count = pc_module_places(image->module, offset, spot.places, CAUSAL_DEEPEST_INLINING);
    if (spot.count == 0)
        spot.places[spot.count++] = (pc_place_t){0};
    if (!pc_module_function(image->module, offset, &spot.function))
        spot.function = (pc_function_t){0};
    else if (spot.count < CAUSAL_DEEPEST_INLINING)
        spot.places[spot.count - 1].function = spot.function.name;
    return spot;
}

void causal_image_line(const causal_image_t *image, const char *file, uint32_t line,
                       causal_range_fn *visit, void *data)
{
    for (size_t i = 0; i < image->row_count; i++) {
        const row_t *row = &image->rows[i];
        if (row->line == line && strcmp(row->file, file) == 0)
            visit(in_memory(image, row->start, row->end), data);
    }
}

size_t causal_plain_length(const char *name)
{
    const char *clone = strstr(name, " [clone .");
    if (clone && !strstr(clone, "._omp_fn."))
        return (size_t)(clone - name);
    /* In a C++ name a dot is part of "...", and an OpenMP region is code of its own. */
    bool whole = strchr(name, '(') || name[0] == '.' || strstr(name, "._omp_fn.");
    return whole ? strlen(name) : strcspn(name, ".");
}

typedef struct search {
    const causal_image_t *image;
    const char *name;
    size_t length;
    causal_range_fn *visit;
    void *data;
} search_t;

static void offer_function(const pc_function_t *function, void *data)
{
    const search_t *search = data;
    if (strncmp(function->name, search->name, search->length) == 0 &&
        causal_plain_length(function->name) == search->length)
        search->visit(in_memory(search->image, function->start, function->end), search->data);
}

void causal_image_function(causal_image_t *image, const char *name, causal_range_fn *visit,
                           void *data)
{
    search_t search = {image, name, strlen(name), visit, data};
    pc_module_functions(image->module, offer_function, &search);
}
