#include "session/doubts.h"

#include "base/hash.h"
#include "base/raw_file.h"
#include "base/text.h"
#include "session/session.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The file holds the texts, each ended by a zero byte, and so does `early`. */
#define FILE_NAME "doubts"

static char early[1 << 14];
static atomic_size_t early_size;

void pc_doubts_add(const char *text)
{
    const size_t size = strlen(text) + 1;
    if (!pc_session()->folder) {
        const size_t offset = atomic_fetch_add(&early_size, size);
        if (offset + size < sizeof early)
            memcpy(early + offset, text, size);
        return;
    }
    char key[64];
    char path[PATH_MAX];
    snprintf(key, sizeof key, "doubt %" PRIx64, pc_hash_text(0, text));
    if (pc_session_claim(key))
        pc_append_bytes(pc_join_path(path, pc_session()->folder, FILE_NAME), text, size);
}

void pc_doubts_save_early(void)
{
    for (const char *text = early; *text; text += strlen(text) + 1)
        pc_doubts_add(text);
    if (atomic_exchange(&early_size, 0) > 0)
        memset(early, 0, sizeof early);
}

void pc_doubts_visit(void (*visit)(const char *text, void *data), void *data)
{
    char path[PATH_MAX];
    FILE *stream = fopen(pc_join_path(path, pc_session()->folder, FILE_NAME), "re");
    if (!stream)
        return;
    char *text = NULL;
    for (size_t size = 0; getdelim(&text, &size, '\0', stream) > 0;)
        visit(text, data);
    free(text);
    fclose(stream);
}
