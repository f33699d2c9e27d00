/* Completion for zsh. */
#include "writers/formats.h"

#include "writers/sh_walk.h"

static const char COMPLETE[] =
    "_@@() {\n" STG_SH_LOCALS "  local word=${(Q)PREFIX}\n"
    "  local -a expl\n"
    "  _@@_walk \"${(@Q)words[2,CURRENT-1]}\"\n"
    "  # PREFIX may hold quotes, so the head is found by counting its last character.\n"
    "  [[ -z $head ]] || compset -P $((${#head} - ${#${head//\"$head[-1]\"}})) "
    "\"*${(b)head[-1]}\"\n"
    "  case $takes in\n"
    "  '' | file) _files; return ;;\n"
    "  folder) _files -/; return ;;\n"
    "  text) _message value; return ;;\n"
    "  option) _describe -t options option values -- stems -S ''; return ;;\n"
    "  command | member) _describe -t ${takes}s $takes values; return ;;\n"
    "  categories | settings) values=(${(f)\"$(${${(Q)words[1]}/#\\~/$HOME} --list-$takes \\\n"
    "    ${schema:+--schema=${schema/#\\~/$HOME}} 2>/dev/null)\"}) ;;\n"
    "  program) shift $((start + 1)) words; ((CURRENT -= start + 1)); _normal; return ;;\n"
    "  esac\n"
    "  _wanted values expl value compadd -a values\n"
    "}\n"
    "# The file may be autoloaded from fpath, or sourced.\n"
    "if [[ $funcstack[1] == _@@ && $ZSH_EVAL_CONTEXT != *:file ]]; then _@@ \"$@\"\n"
    "else compdef _@@ @@; fi\n";

void stg_write_zsh(stg_writer_t *writer)
{
    writer->markup.text = stg_escape_shell_name;
    stg_put_script(writer, "#compdef @@\n");
    stg_put_sh_walk(writer, true);
    stg_put_script(writer, COMPLETE);
}
