/* Completion for bash. */
#include "writers/formats.h"

#include "writers/sh_walk.h"

/* COMP_WORDS is split at = and :, and keeps its quotes, so the script reads the line itself. */
static const char READ_LINE[] =
    "# Splits the line into `before` and `word`, without quotes. Readline replaces $1, so the "
    "first\n"
    "# `kept` characters of the word stay.\n"
    "_@@_read_line() {\n"
    "  local line=${COMP_LINE:0:COMP_POINT} in_word='' c i\n"
    "  for ((i = 0; i < ${#line}; i++)); do\n"
    "    ((i != ${#line} - ${#1})) || kept=${#word}\n"
    "    c=${line:i:1}\n"
    "    case $quote$c in\n"
    "    \\'\\' | \\\"\\\") quote='' ;;\n"
    "    \\\\ | \\\"\\\\) word+=${line:(++i):1} ;;\n"
    "    \\' | \\\") quote=$c ;;\n"
    "    [[:space:]]) [[ -z $in_word ]] || before+=(\"$word\"); word='' in_word=''; continue ;;\n"
    "    *) word+=$c ;;\n"
    "    esac\n"
    "    in_word=1\n"
    "  done\n"
    "  [[ -n $1 && $quote$1 != [=:] ]] || kept=${#word}\n"
    "}\n";

static const char OFFER[] =
    "# Offers a value, quoted for the place where it will stand.\n"
    "_@@_offer() {\n"
    "  local text=$head$1\n"
    "  [[ $text == \"$word\"* ]] || return 0\n"
    "  text=${text:kept}\n"
    "  case $quote in\n"
    "  '') [[ -z $text ]] || printf -v text %q \"$text\" ;;\n"
    "  \\') text=${text//\\'/\\'\\\\\\'\\'} ;;\n"
    "  *)\n"
    "    text=${text//\\\\/\\\\\\\\} text=${text//\\\"/\\\\\\\"}\n"
    "    text=${text//\\$/\\\\\\$} text=${text//\\`/\\\\\\`} text=${text//!/\\\"\\\\!\\\"} ;;\n"
    "  esac\n"
    "  [[ -z $quote || $text != *\"$quote\" ]] || text+=$quote\n"
    "  COMPREPLY+=(\"$text\")\n"
    "}\n";

static const char COMPLETE[] =
    "_@@_complete() {\n" STG_SH_LOCALS "  local word='' quote='' kept=0 before=() value i\n"
    "  _@@_read_line \"$2\"\n"
    "  _@@_walk \"${before[@]:1}\"\n"
    "  COMPREPLY=()\n"
    "  case $takes in\n"
    "  '' | file | folder)\n"
    "    if ((kept == ${#head})); then\n"
    "      [[ $takes != folder ]] || compopt -o dirnames\n"
    "      return 0\n"
    "    fi\n"
    "    while IFS= read -r value; do\n"
    "      if [[ -d $value ]]; then stems+=(\"$value/\")\n"
    "      elif [[ $takes != folder ]]; then values+=(\"$value\"); fi\n"
    "    done < <(compgen -f -- \"${word:${#head}}\") ;;\n"
    "  categories | settings) mapfile -t values < <(\"${1/#\\~/$HOME}\" \"--list-$takes\" \\\n"
    "    ${schema:+--schema \"${schema/#\\~/$HOME}\"} 2>/dev/null) ;;\n"
    "  program)\n"
    "    for ((i = start + 1; i < COMP_CWORD; i++)); do\n"
    "      [[ ${COMP_WORDS[i]} != \"${before[start + 1]-}\" ]] || break\n"
    "    done\n"
    "    declare -F _command_offset >/dev/null && _command_offset \"$i\" && return\n"
    "    ((${#before[@]} == start + 1)) && [[ $word != */* ]] || return 0\n"
    "    mapfile -t values < <(compgen -c -- \"$word\") ;;\n"
    "  esac\n"
    "  compopt +o default 2>/dev/null\n"
    "  for value in \"${values[@]}\"; do _@@_offer \"$value\"; done\n"
    "  # More of the word follows a stem, so no space does.\n"
    "  ((${#COMPREPLY[@]})) || compopt -o nospace 2>/dev/null\n"
    "  for value in \"${stems[@]}\"; do _@@_offer \"$value\"; done\n"
    "  return 0\n"
    "}\n"
    "complete -o default -F _@@_complete -- @@\n";

void stg_write_bash(stg_writer_t *writer)
{
    writer->markup.text = stg_escape_shell_name;
    stg_put_script(writer, "# Completion of @@ for bash.\n");
    stg_put_sh_walk(writer, false);
    stg_put_script(writer, READ_LINE);
    stg_put_script(writer, OFFER);
    stg_put_script(writer, COMPLETE);
}
