/* libdw, opened at first use: a program that only reads its settings never pays for it. */
#ifndef PC_LIBDW_H
#define PC_LIBDW_H

#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>
#include <stdbool.h>

/* clang-format off */
#define PC_LIBDW_FUNCTIONS(X) \
    X(dwarf_attr) X(dwarf_attr_integrate) X(dwarf_child) X(dwarf_cu_info) X(dwarf_filesrc) \
    X(dwarf_formstring) X(dwarf_formudata) X(dwarf_get_units) X(dwarf_getsrc_die) \
    X(dwarf_getsrcfiles) X(dwarf_getsrclines) X(dwarf_haspc) X(dwarf_lineaddr) \
    X(dwarf_lineendsequence) X(dwarf_lineno) X(dwarf_linesrc) X(dwarf_onesrcline) X(dwarf_ranges) \
    X(dwarf_siblingof) X(dwarf_tag) X(dwelf_elf_gnu_build_id) X(dwfl_begin) \
    X(dwfl_build_id_find_debuginfo) X(dwfl_end) X(dwfl_module_build_id) X(dwfl_module_getdwarf) \
    X(dwfl_module_getelf) X(dwfl_module_getsym_info) X(dwfl_module_getsymtab) X(dwfl_report_elf) \
    X(dwfl_report_end) X(elf_begin) X(elf_end) X(elf_getshdrstrndx) X(elf_nextscn) X(elf_rawfile) \
    X(elf_strptr) X(gelf_getphdr) X(gelf_getshdr)
/* clang-format on */

typedef struct pc_libdw {
#define PC_LIBDW_MEMBER(name) __typeof__ (&(name))(name);
    PC_LIBDW_FUNCTIONS(PC_LIBDW_MEMBER)
} pc_libdw_t;

/* Its functions, once pc_libdw_open has succeeded. */
extern pc_libdw_t pc_dw;

/* Warns if it fails. */
bool pc_libdw_open(void);

/* Callbacks that look for debug files on this machine, and never on a network. */
const Dwfl_Callbacks *pc_libdw_callbacks(void);

#endif
