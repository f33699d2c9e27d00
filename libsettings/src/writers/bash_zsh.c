/* Completion for bash and zsh, which share a `case` that says what each option takes. Choices and
 * help lie in arrays, never in what compgen -W or _arguments would evaluate once more. */
#include "writers/formats.h"

#include "writers/completion.h"

static const char BASH_START[] =
    "  local word=$2 option='' joined='' schema='' takes='' repeats='' given='' values=() i\n"
    "  for ((i = 1; i < COMP_CWORD; i++)); do\n"
    "    case ${COMP_WORDS[i]} in\n"
    "    --) option=-- && break ;;\n"
    "    =) ;;\n"
    "    -*) option=${COMP_WORDS[i]} given='' ;;\n"
    "    *) [[ $option$given == --schema ]] && schema=${COMP_WORDS[i]}; given=1 ;;\n"
    "    esac\n"
    "  done\n"
    "  [[ ${COMP_WORDS[COMP_CWORD]} == = || ${COMP_WORDS[COMP_CWORD - 1]} == = ]] && joined=1\n";

static const char BASH_END[] =
    "  COMPREPLY=()\n"
    "  local head='' value\n"
    "  case $takes in\n"
    "  '') [[ $word == -* && $option != -- ]] || return 0; values=(\"${options[@]}\") ;;\n"
    "  file) return 0 ;;\n"
    "  folder) compopt -o dirnames ;;\n"
    "  choices) head=${word%\"${word##*,}\"} ;;\n"
    "  categories | settings) mapfile -t values < <(\"${1/#\\~/$HOME}\" \"--list-$takes\" \\\n"
    "    ${schema:+--schema \"${schema/#\\~/$HOME}\"} 2>/dev/null) ;;\n"
    "  command)\n"
    "    declare -F _command_offset >/dev/null && _command_offset $((i + 1)) && return\n"
    "    ((COMP_CWORD == i + 1)) && [[ $word != */* ]] || return 0\n"
    "    mapfile -t values < <(compgen -c -- \"$word\") ;;\n"
    "  esac\n"
    "  compopt +o default 2>/dev/null\n"
    "  for value in \"${values[@]}\"; do\n"
    "    printf -v value %q \"$value\"\n"
    "    [[ $head$value == \"$word\"* ]] && COMPREPLY+=(\"$head$value\")\n"
    "  done\n";

/* The name of an instance follows a stem without a space. */
static const char BASH_AFTER_STEM[] =
    "  [[ -z $takes && ${COMPREPLY[*]} == *. ]] && compopt -o nospace 2>/dev/null\n";

/* These two scripts offer the members that `values` holds, if the word is a member's option. */
static const char BASH_MEMBERS[] = "      compopt +o default 2>/dev/null\n"
                                   "      mapfile -t COMPREPLY < <(compgen -P \"${word%.*}.\" -W "
                                   "\"${values[*]}\" -- \"${word##*.}\")\n"
                                   "      return 0\n";

static const char ZSH_MEMBERS[] =
    "      compset -P '*.'; _describe -t members member values; return\n";

static const char ZSH_START[] = "  local word=$PREFIX option joined schema takes repeats given i\n"
                                "  local -a values expl\n"
                                "  for ((i = 2; i < CURRENT; i++)); do\n"
                                "    [[ $words[i] == --schema=* || $words[i-1] == --schema ]] &&\n"
                                "      schema=${(Q)words[i]#--schema=}\n"
                                "    case $words[i] in\n"
                                "    --) option=-- && break ;;\n"
                                "    -*) option=$words[i] given='' ;;\n"
                                "    *) given=1 ;;\n"
                                "    esac\n"
                                "  done\n"
                                "  [[ $option != -- && $word == --*=* ]] && compset -P 1 '*=' &&\n"
                                "    option=${word%%=*} joined=1 given=''\n";

static const char ZSH_END[] =
    "  case $takes in\n"
    "  '') if [[ $word == -* && $option != -- ]]; then _describe -t options option options_\n"
    "    else _files; fi; return ;;\n"
    "  text) _message value; return ;;\n"
    "  file) _files; return ;;\n"
    "  folder) _files -/; return ;;\n"
    "  choices) compset -P '*,' ;;\n"
    "  categories | settings) values=(${(f)\"$(${${(Q)words[1]}/#\\~/$HOME} --list-$takes \\\n"
    "    ${schema:+--schema=${schema/#\\~/$HOME}} 2>/dev/null)\"}) ;;\n"
    "  command) shift $i words; ((CURRENT -= i)); _normal; return ;;\n"
    "  esac\n"
    "  _wanted values expl value compadd -a values\n"
    "}\n";

/* This script ends the `case`, and decides whether the word under the cursor is the option's
 * argument. */
static const char CHECK_POSITION[] =
    "  esac\n"
    "  if [[ -z $joined && $takes != command ]]; then\n"
    "    [[ $takes == bool || $word == -* || ( -n $given && -z $repeats ) ]] && takes=''\n"
    "    [[ -n $repeats && $word == */* ]] && takes=''\n"
    "  fi\n";

static void put_quoted(stg_writer_t *writer, const char *text)
{
    stg_put_raw(writer, "'");
    for (text = stg_printable(writer, text); *text; text++) {
        if (*text == '\'')
            stg_put_raw(writer, "'\\'");
        stg_buffer_putc(&writer->out, *text);
    }
    stg_put_raw(writer, "'");
}

static void put_case(stg_writer_t *writer, const stg_option_t *option)
{
    static const char kinds[][sizeof "categories"] = {
        [STG_TAKES_TEXT] = "text",           [STG_TAKES_FILE] = "file",
        [STG_TAKES_FOLDER] = "folder",       [STG_TAKES_CHOICE] = "choice",
        [STG_TAKES_CHOICES] = "choices",     [STG_TAKES_BOOL] = "bool",
        [STG_TAKES_CATEGORY] = "categories", [STG_TAKES_SETTING] = "settings",
    };
    if (option->group)
        stg_put(writer, "  %s?*.%s", stg_stem_of(writer, option), stg_leaf_of(option));
    for (size_t i = 0; !option->group && i < option->names.count; i++) {
        stg_put_raw(writer, i ? " | " : "  ");
        stg_put(writer, "%s", option->names.items[i]);
    }
    stg_put(writer, ") takes='%s'", kinds[option->takes]);
    if (option->repeats)
        stg_put_raw(writer, " repeats=1");
    if (option->takes == STG_TAKES_BOOL)
        stg_put_raw(writer, " values=(true false)");
    for (size_t i = 0; i < option->choices.count; i++) {
        stg_put_raw(writer, i ? " " : " values=(");
        put_quoted(writer, option->choices.items[i]);
    }
    stg_put_raw(writer, option->choices.count ? ") ;;\n" : " ;;\n");
}

static void put_cases(stg_writer_t *writer, const stg_option_t *options)
{
    stg_put_raw(writer, "\n  )\n  case $option in\n");
    if (stg_runs_command(writer))
        stg_put_raw(writer, "  --) takes='command' ;;\n");
    for (const stg_option_t *option = options; option->names.count; option++)
        if (option->takes != STG_TAKES_NOTHING)
            put_case(writer, option);
    stg_put_raw(writer, CHECK_POSITION);
}

typedef void put_member_fn(stg_writer_t *writer, const stg_option_t *member);

/* Adds the script that runs `offer` if the word has a stem and an instance's name. */
static void put_members(stg_writer_t *writer, const stg_stem_t *stems, put_member_fn *put_member,
                        const char *offer)
{
    if (!stems->text)
        return;
    stg_put_raw(writer, "  if [[ -z $takes && $option != -- ]]; then\n    case $word in\n");
    for (const stg_stem_t *stem = stems; stem->text; stem++) {
        stg_put(writer, "    %s?*.*) values=(", stem->text);
        for (const stg_option_t **member = stem->members; *member; member++)
            put_member(writer, *member);
        stg_put_raw(writer, "\n    ) ;;\n");
    }
    stg_put_raw(writer, "    *) values=() ;;\n    esac\n    if ((${#values[@]})); then\n");
    stg_put_raw(writer, offer);
    stg_put_raw(writer, "    fi\n  fi\n");
}

static void put_bash_member(stg_writer_t *writer, const stg_option_t *member)
{
    stg_put(writer, "\n    %s", stg_leaf_of(member));
}

void stg_write_bash(stg_writer_t *writer)
{
    const char *const name = writer->command.name;
    const stg_option_t *const options = stg_list_options(writer);
    const stg_stem_t *const stems = stg_list_stems(writer, options);
    writer->markup.text = stg_escape_shell_name;
    stg_put(writer, "# Completion of %s for bash.\n_%s_complete() {\n", name, name);
    stg_put_raw(writer, BASH_START);
    stg_put_raw(writer, "  local options=(");
    for (const stg_option_t *option = options; option->names.count; option++) {
        if (option->group)
            continue;
        stg_put_raw(writer, "\n   ");
        for (size_t i = 0; i < option->names.count; i++)
            stg_put(writer, " %s", option->names.items[i]);
        if (option->negation)
            stg_put(writer, " %s", option->negation);
    }
    for (const stg_stem_t *stem = stems; stem->text; stem++)
        stg_put(writer, "\n    %s", stem->text);
    put_cases(writer, options);
    put_members(writer, stems, put_bash_member, BASH_MEMBERS);
    stg_put_raw(writer, BASH_END);
    if (stems->text)
        stg_put_raw(writer, BASH_AFTER_STEM);
    stg_put(writer, "  return 0\n}\ncomplete -o default -F _%s_complete -- %s\n", name, name);
}

static void put_described(stg_writer_t *writer, const char *name, const char *lead,
                          const char *help)
{
    stg_put(writer, "\n    %s:", name);
    put_quoted(writer, stg_format(writer, "%s%s", lead, help));
}

static void put_zsh_member(stg_writer_t *writer, const stg_option_t *member)
{
    put_described(writer, stg_leaf_of(member), "", stg_short_help(writer, member->help));
}

/* Stems are offered beside the options, but with no space after them. */
static void put_zsh_stems(stg_writer_t *writer, const stg_stem_t *stems)
{
    if (!stems->text)
        return;
    stg_put_raw(writer, "  local -a stems=(");
    for (const stg_stem_t *stem = stems; stem->text; stem++)
        put_described(writer, stem->text, "", stem->help);
    stg_put_raw(writer, "\n  )\n"
                        "  if [[ -z $takes && $word == -* && $option != -- ]]; then\n"
                        "    _describe -t options option options_ -- stems -S ''; return\n"
                        "  fi\n");
}

void stg_write_zsh(stg_writer_t *writer)
{
    const char *const name = writer->command.name;
    const stg_option_t *const options = stg_list_options(writer);
    const stg_stem_t *const stems = stg_list_stems(writer, options);
    writer->markup.text = stg_escape_shell_name;
    stg_put(writer, "#compdef %s\n_%s() {\n", name, name);
    stg_put_raw(writer, ZSH_START);
    /* zsh has an `options` of its own. */
    stg_put_raw(writer, "  local -a options_=(");
    for (const stg_option_t *option = options; option->names.count; option++) {
        if (option->group)
            continue;
        const char *const help = stg_short_help(writer, option->help);
        for (size_t i = 0; i < option->names.count; i++)
            put_described(writer, option->names.items[i], "", help);
        if (option->negation)
            put_described(writer, option->negation, "Turn off ", stg_name(option->setting));
    }
    put_cases(writer, options);
    put_members(writer, stems, put_zsh_member, ZSH_MEMBERS);
    put_zsh_stems(writer, stems);
    stg_put_raw(writer, ZSH_END);
    stg_put(writer,
            "# The file may be autoloaded from fpath, or sourced.\n"
            "if [[ $funcstack[1] == _%s && $ZSH_EVAL_CONTEXT != *:file ]]; then _%s \"$@\"\n"
            "else compdef _%s %s; fi\n",
            name, name, name, name);
}
