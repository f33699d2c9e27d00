/* The nested JSON layout of rocprofiler-systems' presets, and the setting behind each key. */
#ifndef PC_PRESETS_LAYOUT_H
#define PC_PRESETS_LAYOUT_H

#include <stdbool.h>

typedef enum pc_key_kind {
    PC_KEY_VALUE,   /* it holds {"value": X}, {"enabled": B} or a bare value */
    PC_KEY_ON,      /* it turns the setting on if it is true, and else sets nothing */
    PC_KEY_MEMBERS, /* the setting lists those of its members that are enabled */
    PC_KEY_GATE,    /* a switch that sets nothing itself */
    PC_KEY_NOTHING  /* neither it nor anything in it sets a setting */
} pc_key_kind_t;

typedef struct pc_preset_key {
    const char *path; /* "sampling.frequency_hz" */
    const char *setting;
    pc_key_kind_t kind;
    bool is_side_effect; /* another key is the setting's own, and is the one that is written */
    const char *gate;    /* the path of a switch that must be true for this key to count, or NULL */
} pc_preset_key_t;

/* Ends with a zeroed entry. A path may have several entries, and of two for one setting the later
 * wins. */
extern const pc_preset_key_t pc_preset_keys[];

#endif
