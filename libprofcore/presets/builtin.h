/* The presets that the launchers know by name. The names are those of rocprofiler-systems. */
#ifndef PC_PRESETS_BUILTIN_H
#define PC_PRESETS_BUILTIN_H

typedef struct pc_preset {
    const char *name;
    const char *summary;  /* what it records here */
    const char *lack;     /* what it asks for and does not get here, or NULL */
    const char *settings; /* as a config file */
} pc_preset_t;

/* Ends with a zeroed entry. */
extern const pc_preset_t pc_presets[];

/* NULL if there is none of that name. */
const pc_preset_t *pc_find_preset(const char *name);

#endif
