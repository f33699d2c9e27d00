#ifndef PC_DEMANGLE_H
#define PC_DEMANGLE_H

/* The C++ name that the symbol stands for, or else a copy of the symbol. Release it with free.
 * NULL without memory. Any thread may call it; libstdc++ is opened at the first mangled name. */
char *pc_demangle(const char *symbol);

#endif
