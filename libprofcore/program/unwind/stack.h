/* Call stacks, and the loaded files that they point into. Safe in a signal handler. */
#ifndef PC_STACK_H
#define PC_STACK_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Call once before any signal handler captures a stack; pc_sampler_prepare does. */
void pc_stack_prepare(void);
/* The part of that which belongs to the unwinder. */
void pc_stack_prepare_walk(void);

/* Where the signal interrupted the thread. */
uintptr_t pc_stack_leaf(const void *context);

/* Stores the interrupted stack, leaf first, and returns its depth, which is at least 1. A caller's
 * address lies within its call instruction, so each can be looked up as it is. */
size_t pc_stack_capture(const void *context, uintptr_t *frames, size_t capacity);

/* A program or shared library in this process. */
typedef struct pc_object {
    uintptr_t start;
    uintptr_t end;
    uintptr_t bias;   /* an address in memory, less this, is the address in the file */
    const char *name; /* as the loader has it, until dlclose; "" for the program */
} pc_object_t;

bool pc_object_at(uintptr_t address, pc_object_t *object);

/* The absolute path of the object's file, whatever the working directory has become. */
bool pc_object_path(const pc_object_t *object, char *path, size_t size);

enum { PC_BUILD_ID_SIZE = 41 };

/* Each is empty if unknown. */
typedef struct pc_program {
    char path[PATH_MAX];
    char build_id[PC_BUILD_ID_SIZE]; /* in hex */
} pc_program_t;

/* This process's main file. Not for a signal handler. */
void pc_program_identify(pc_program_t *program);

#endif
