#include "symbols/module.h"

#include "base/array.h"
#include "base/eh_frame_hdr.h"
#include "symbols/demangle.h"

#include <fcntl.h>
#include <unistd.h>

const char *pc_module_intern(pc_module_t *module, const char *key, const char *text)
{
    json_t *copy = json_object_get(module->texts, key);
    if (!copy && text) {
        copy = json_string_nocheck(text);
        if (json_object_set_new_nocheck(module->texts, key, copy) != 0)
            copy = NULL;
    }
    return copy ? json_string_value(copy) : key;
}

const char *pc_module_name(pc_module_t *module, const char *symbol)
{
    const char *name = pc_module_intern(module, symbol, NULL);
    if (name != symbol || (strncmp(symbol, "_Z", 2) != 0 && !strchr(symbol, '@')))
        return name;
    char *bare = strndup(symbol, strcspn(symbol, "@"));
    char *demangled = bare ? pc_demangle(bare) : NULL;
    name = pc_module_intern(module, symbol, demangled);
    free(bare);
    free(demangled);
    return name;
}

static int by_start_and_rank(const void *left_item, const void *right_item)
{
    const pc_symbol_t *left = left_item;
    const pc_symbol_t *right = right_item;
    if (left->start != right->start)
        return PC_COMPARE(left->start, right->start);
    return left->rank != right->rank ? left->rank - right->rank : strcmp(left->name, right->name);
}

/* Prefers the name that a programmer calls: malloc, not __libc_malloc; free, not cfree. */
static int rank_of(const char *name, const GElf_Sym *symbol)
{
    enum { LONGEST = 1000 };
    const int underscores = strncmp(name, "_Z", 2) == 0 ? 0 : (int)strspn(name, "_");
    const int length = (int)strcspn(name, "@");
    return (symbol->st_size == 0) * 8 * LONGEST +
           (GELF_ST_BIND(symbol->st_info) == STB_LOCAL) * 4 * LONGEST +
           (underscores < 3 ? underscores : 3) * LONGEST +
           (length < LONGEST ? length : LONGEST - 1);
}

static bool read_symbols(pc_module_t *module)
{
    const int count = pc_dw.dwfl_module_getsymtab(module->file);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr start = 0;
        GElf_Word section = 0;
        const char *name =
            pc_dw.dwfl_module_getsym_info(module->file, i, &symbol, &start, &section, NULL, NULL);
        if (!name || !*name || section == SHN_UNDEF ||
            (GELF_ST_TYPE(symbol.st_info) != STT_FUNC &&
             GELF_ST_TYPE(symbol.st_info) != STT_GNU_IFUNC))
            continue;
        if (!PC_MAKE_ROOM(module->symbols, module->symbol_count))
            return false;
        module->symbols[module->symbol_count++] = (pc_symbol_t){
            start, start + (symbol.st_size ? symbol.st_size : 1), name, rank_of(name, &symbol)};
    }
    pc_sort(module->symbols, module->symbol_count, sizeof(pc_symbol_t), by_start_and_rank);
    size_t unique = 0;
    for (size_t i = 0; i < module->symbol_count; i++) {
        if (unique == 0 || module->symbols[unique - 1].start != module->symbols[i].start)
            module->symbols[unique++] = module->symbols[i];
    }
    module->symbol_count = unique;
    return true;
}

pc_module_t *pc_module_open(const char *path)
{
    pc_module_t *module = pc_libdw_open() ? calloc(1, sizeof *module) : NULL;
    if (!module)
        return NULL;
    module->texts = json_object();
    module->session = pc_dw.dwfl_begin(pc_libdw_callbacks());
    const int descriptor = module->session ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        module->file = pc_dw.dwfl_report_elf(module->session, path, path, descriptor, 0, true);
        if (!module->file)
            close(descriptor);
        pc_dw.dwfl_report_end(module->session, NULL, NULL);
    }
    if (module->texts && module->file && read_symbols(module))
        return module;
    pc_module_close(module);
    return NULL;
}

void pc_module_close(pc_module_t *module)
{
    if (!module)
        return;
    pc_dw.dwfl_end(module->session);
    json_decref(module->texts);
    free(module->symbols);
    free(module->ranges);
    free(module);
}

static pc_function_t function_of(pc_module_t *module, const pc_symbol_t *symbol)
{
    return (pc_function_t){symbol->start, symbol->end, pc_module_name(module, symbol->name),
                           symbol->name};
}

bool pc_module_function(pc_module_t *module, uint64_t address, pc_function_t *function)
{
    size_t after = 0;
    for (size_t high = module->symbol_count; after < high;) {
        const size_t middle = after + (high - after) / 2;
        if (module->symbols[middle].start <= address)
            after = middle + 1;
        else
            high = middle;
    }
    if (after == 0 || address >= module->symbols[after - 1].end)
        return false;
    *function = function_of(module, &module->symbols[after - 1]);
    return true;
}

void pc_module_functions(pc_module_t *module, void (*visit)(const pc_function_t *, void *data),
                         void *data)
{
    for (size_t i = 0; i < module->symbol_count; i++) {
        const pc_function_t function = function_of(module, &module->symbols[i]);
        visit(&function, data);
    }
}

uint64_t pc_module_function_start(pc_module_t *module, uint64_t address)
{
    GElf_Addr bias = 0;
    Elf *elf = pc_dw.dwfl_module_getelf(module->file, &bias);
    size_t size = 0;
    const unsigned char *bytes = (const unsigned char *)pc_dw.elf_rawfile(elf, &size);
    GElf_Phdr segment;
    for (int i = 0; bytes && pc_dw.gelf_getphdr(elf, i, &segment); i++) {
        pc_unwind_entry_t entry;
        if (segment.p_type == PT_GNU_EH_FRAME && segment.p_offset < size &&
            pc_eh_frame_hdr_find(bytes + segment.p_offset, size - segment.p_offset,
                                 (int64_t)(address - segment.p_vaddr), &entry))
            return segment.p_vaddr + (uint64_t)(int64_t)entry.start;
    }
    return address;
}

bool pc_module_is_stub(pc_module_t *module, uint64_t address)
{
    GElf_Addr bias = 0;
    Elf *elf = pc_dw.dwfl_module_getelf(module->file, &bias);
    size_t names = 0;
    if (pc_dw.elf_getshdrstrndx(elf, &names) != 0)
        return false;
    for (Elf_Scn *section = NULL; (section = pc_dw.elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (pc_dw.gelf_getshdr(section, &header) && header.sh_flags & SHF_EXECINSTR &&
            address - header.sh_addr < header.sh_size) {
            const char *name = pc_dw.elf_strptr(elf, names, header.sh_name);
            return name && strncmp(name, ".plt", strlen(".plt")) == 0;
        }
    }
    return false;
}
