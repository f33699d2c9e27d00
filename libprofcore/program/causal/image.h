/* A file loaded in this process, and what its addresses stand for. They are addresses in memory. */
#ifndef PROFCORE_CAUSAL_IMAGE_H
#define PROFCORE_CAUSAL_IMAGE_H

#include "selection.h"

#include "program/unwind/stack.h"
#include "symbols/symbols.h"

enum { CAUSAL_DEEPEST_INLINING = 16 };

typedef struct causal_image causal_image_t;

/* What is known of an address. The strings live as long as the image. */
typedef struct causal_spot {
    causal_range_t range; /* of the addresses for which all this holds */
    pc_function_t
        function; /* the real one, with the file's addresses; zeroed if it has no symbol */
    size_t count; /* at least 1 */
    pc_place_t places[CAUSAL_DEEPEST_INLINING]; /* innermost first */
} causal_spot_t;

/* NULL if the file can't be read. */
causal_image_t *causal_image_open(const char *path, uintptr_t bias);
void causal_image_close(causal_image_t *image);

/* The spot's range alone, which is quick to find. */
causal_range_t causal_image_range(causal_image_t *image, uintptr_t address);
causal_spot_t causal_image_spot(causal_image_t *image, uintptr_t address);

typedef void causal_range_fn(causal_range_t range, void *data);
/* Visits the code of a source line, or of the functions of a name and their clones. */
void causal_image_line(const causal_image_t *image, const char *file, uint32_t line,
                       causal_range_fn *visit, void *data);
void causal_image_function(causal_image_t *image, const char *name, causal_range_fn *visit,
                           void *data);

/* How much of a function's name is left without what marks a compiler's clone or fragment, as in
 * "f.cold" and "f(int) [clone .isra.0]". */
size_t causal_plain_length(const char *name);

#endif
