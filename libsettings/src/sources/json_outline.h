/* Where each value of a JSON text lies. jansson judges and decodes the text, but keeps no lines,
 * rounds numbers, drops repeated keys, and has no limits to stop a huge text early. */
#ifndef STG_JSON_OUTLINE_H
#define STG_JSON_OUTLINE_H

#include "support/extent.h"
#include "support/report.h"

/* Nodes lie in the text's order, so a container's first member follows it. */
typedef struct stg_json_node {
    stg_extent_t key;   /* with both quotes; empty in an array */
    stg_extent_t value; /* with its quotes or brackets */
    uint32_t line;
    uint32_t next; /* the index of the first node after its members */
} stg_json_node_t;

typedef struct stg_json_outline {
    stg_buffer_t nodes; /* stg_json_node_t; meaningful only if the text is valid JSON */
    /* The message for the first thing that other languages allow and JSON does not, or NULL. */
    const char *flaw;
    size_t flaw_offset;
    uint32_t flaw_line;
    size_t longest_string; /* in bytes of the text, with the quotes; keys count too */
} stg_json_outline_t;

/* Returns false, with an error, if the text is past a limit. */
bool stg_outline_json(stg_json_outline_t *outline, const char *text, const char *name,
                      stg_report_t *report);

#endif
