/* The journals that share a name, merged into one tree of named calls for each timer. */
#ifndef PC_PROFILE_H
#define PC_PROFILE_H

#include "results/map.h"
#include "results/names.h"
#include "results/results.h"

/* Nodes refer to each other by number; 0 is none. */
typedef struct pc_node {
    uint32_t name; /* 0 for a root */
    uint32_t parent;
    uint32_t first_child; /* children are in the order of their names */
    uint32_t next_sibling;
    uint32_t depth; /* 0 for a root */
    uint32_t root;
    uint64_t self;
    uint64_t total;
} pc_node_t;

typedef struct pc_tree {
    const char *timer;  /* "cputime" */
    const char *counts; /* "CPU time" */
    pc_measure_t measure;
    uint64_t period; /* what a sample stands for: nanoseconds, or events */
    uint64_t delay;
    uint32_t root;
} pc_tree_t;

/* An address at which samples were taken. */
typedef struct pc_leaf {
    pc_binary_t *binary;
    uint64_t address;
    uint64_t samples;
    uint32_t node;
} pc_leaf_t;

typedef struct pc_profile {
    char *command; /* quoted as a shell would take it */
    char *scope;   /* which processes it holds, if not just the command's own; else NULL */
    char **doubts; /* the warnings that qualify it */
    size_t doubt_count;
    const pc_outcome_t *outcome; /* NULL unless the run's first process is among the parts */
    pc_names_t *names;
    pc_part_t **parts; /* in the order of time */
    size_t part_count;
    pc_tree_t *trees;
    size_t tree_count;
    pc_node_t *nodes;
    size_t node_count;
    pc_map_t children;
    pc_leaf_t *leaves;
    size_t leaf_count;
    uint64_t start;
    uint64_t end;
} pc_profile_t;

/* Adds a part whose cells have been read, and fills in its `nodes`. False without memory. */
bool pc_profile_add(pc_profile_t *profile, pc_part_t *part);
/* For a profile that has no parts. Each returns a node, or 0 without memory. */
uint32_t pc_profile_add_tree(pc_profile_t *profile, pc_tree_t tree);
uint32_t pc_profile_child(pc_profile_t *profile, uint32_t parent, uint32_t name);

void pc_profile_add_doubt(pc_profile_t *profile, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Sums the totals and links the children, after the last part. */
bool pc_profile_finish(pc_profile_t *profile);
void pc_profile_free(pc_profile_t *profile);

const pc_name_t *pc_profile_name(const pc_profile_t *profile, const pc_node_t *node);
uint64_t pc_profile_samples(const pc_profile_t *profile, const pc_tree_t *tree);
/* The tree that a PC_CELL_THREAD belongs to, or NULL. */
const pc_tree_t *pc_profile_tree_of(const pc_profile_t *profile, const pc_part_t *part,
                                    const pc_cell_t *thread);

/* Goes through a tree, depth first and without recursion. Start with only `root` set. */
typedef struct pc_walk {
    uint32_t root;
    uint32_t node;
    bool leaving; /* each node comes twice: before its children, and after them */
} pc_walk_t;
const pc_node_t *pc_profile_next(const pc_profile_t *profile, pc_walk_t *walk);

#endif
