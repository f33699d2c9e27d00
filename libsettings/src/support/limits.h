/* The limits on input. docs/files.md states each, and so does the message that refuses it. */
#ifndef STG_LIMITS_H
#define STG_LIMITS_H

enum {
    STG_MIB = 1 << 20,
    STG_MAX_FILE = 16 * STG_MIB,
    STG_MAX_LINE = STG_MIB,          /* and any value, once expanded */
    STG_MAX_EXPANDED = 64 * STG_MIB, /* what all $variables of one load give together */
    STG_MAX_HELD = 128 * STG_MIB,    /* what the values of one load take in memory */
    STG_MAX_VARIABLES = 500000,
    STG_MAX_INCLUDE_DEPTH = 16,
    STG_MAX_FILES = 1000,
    STG_MAX_NAMES_SEEN = 100000, /* the files looked for in one load, and the entries of folders */
    STG_MAX_JSON_DEPTH = 64,
    STG_MAX_JSON_VALUES = 500000, /* jansson takes up to 250 bytes for each */
    STG_MAX_MENTIONS = 500000,    /* the keys, sections and comments of a file that is edited */
    STG_MAX_INTERVALS = 65536,
    STG_MAX_SETTINGS = 100000,
    STG_MAX_NAME = 127,
    STG_MAX_COMMANDS = 1000,
    STG_MAX_FLAGS = 1000,
    STG_MAX_OPERANDS = 1000,    /* positional settings */
    STG_MAX_MEMBERS = 1000,     /* of one group */
    STG_MAX_INSTANCES = 250000, /* of all groups together; and as many entries of all maps */
    STG_MAX_CHOSEN_NAME = 4096, /* the name of an instance, or the key of an entry */
    STG_MAX_UNKNOWN = 1000,     /* keys and items of one load that draw only a warning */
    STG_MAX_FALLBACK_DEPTH = 16,
    STG_MAX_MESSAGES = 100 /* errors; and as many warnings and notes */
};

#endif
