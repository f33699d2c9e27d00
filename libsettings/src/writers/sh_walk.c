/* Choices and help lie in arrays, never in what compgen -W or _arguments would evaluate once more.
 */
#include "writers/sh_walk.h"

#include "writers/usage.h"

static const char SPLIT[] =
    "# Finds the option in a word, and the head before its value if it has one.\n"
    "_@@_split() {\n"
    "  local i\n"
    "  option=${1%%=*} head=''\n"
    "  _@@_look_up \"$option\"\n"
    "  if [[ -n $takes || $1 == --* ]]; then\n"
    "    [[ $1 != *=* ]] || head=$option=\n"
    "    return 0\n"
    "  fi\n"
    "  for ((i = 1; i < ${#1}; i++)); do\n"
    "    option=-${1:$i:1}\n"
    "    _@@_look_up \"$option\"\n"
    "    [[ -n $takes && $takes != bool ]] || continue\n"
    "    ((i + 1 == ${#1})) || head=${1:0:$((i + 1))}\n"
    "    return 0\n"
    "  done\n"
    "}\n";

static const char WALK[] =
    "  for each in \"$@\"; do\n"
    "    ((++seen))\n"
    "    if [[ -n $pending && $each != -[^0-9]* ]]; then\n"
    "      [[ $option != --schema ]] || schema=$each\n"
    "      pending=$repeats\n"
    "    elif [[ -z $ended && $each == -- ]]; then\n"
    "      ended=1 pending=''\n"
    "      _@@_look_up --\n"
    "      [[ $takes != program ]] || { start=$seen head=''; return 0; }\n"
    "    elif [[ -z $ended && $each == -?* ]]; then\n"
    "      _@@_split \"$each\"\n"
    "      [[ $head != --schema= ]] || schema=${each#*=}\n"
    "      pending=''\n"
    "      [[ -z $takes || -n $head$bare ]] || pending=1\n"
    "    else\n"
    "      _@@_look_up \"@$count\"\n"
    "      case $takes in\n"
    "      program) start=$((seen - 1)) head=''; return 0 ;;\n"
    "      command) _@@_look_up \"$each\" ;;\n"
    "      *) ((++count)); ended=$ended$options_first ;;\n"
    "      esac\n"
    "    fi\n"
    "  done\n"
    "  head=''\n"
    "  if [[ -z $ended && $word == -* ]]; then\n"
    "    _@@_split \"$word\"\n"
    "    [[ -n $head ]] || _@@_list_options\n"
    "  elif [[ -z $pending || ( -n $repeats && $word == */* ) ]]; then\n"
    "    _@@_look_up \"@$count\"\n"
    "    start=$seen\n"
    "  fi\n"
    "  each=${word#\"$head\"}\n"
    "  [[ -z $joiner || $each != *\"$joiner\"* ]] || head=$head${each%\"$joiner\"*}$joiner\n"
    "}\n";

typedef struct script {
    stg_writer_t *writer;
    bool describes;
    const stg_option_t *options;
} script_t;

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

static void put_item(const script_t *script, const char *name, const char *help)
{
    stg_put(script->writer, "\n    %s", name);
    if (!script->describes)
        return;
    stg_put_raw(script->writer, ":");
    put_quoted(script->writer, stg_short_help(script->writer, help));
}

/* Ends a pattern of the case, and adds what it sets. */
static void put_takes(stg_writer_t *writer, const stg_option_t *option)
{
    static const char kinds[][sizeof "categories"] = {
        [STG_TAKES_NOTHING] = "text",        [STG_TAKES_TEXT] = "text",
        [STG_TAKES_FILE] = "file",           [STG_TAKES_FOLDER] = "folder",
        [STG_TAKES_CHOICE] = "choice",       [STG_TAKES_BOOL] = "bool",
        [STG_TAKES_CATEGORY] = "categories", [STG_TAKES_SETTING] = "settings",
        [STG_TAKES_PROGRAM] = "program",
    };
    stg_put(writer, ") takes='%s'", kinds[option->takes]);
    stg_put_raw(writer, option->repeats ? " repeats=1" : "");
    stg_put_raw(writer, option->is_joined_only ? " bare=1" : "");
    if (option->joiner && option->takes != STG_TAKES_TEXT) {
        stg_put_raw(writer, " joiner=");
        put_quoted(writer, (const char[]){option->joiner, '\0'});
    }
    if (option->takes == STG_TAKES_BOOL)
        stg_put_raw(writer, " values=(true false)");
    for (size_t i = 0; i < option->choices.count; i++) {
        stg_put_raw(writer, i ? " " : " values=(");
        put_quoted(writer, option->choices.items[i]);
    }
    stg_put_raw(writer, option->choices.count ? ") ;;\n" : " ;;\n");
}

static void put_operand_cases(stg_writer_t *writer, const stg_option_t *operands, int command)
{
    stg_place_walk_t walk = {.next = operands, .command = command};
    while (stg_next_place(writer, &walk)) {
        stg_put_raw(writer, "  ");
        stg_put_raw(writer, walk.pattern);
        put_takes(writer, walk.operand);
    }
}

static void put_command_cases(const script_t *script, const stg_option_t *operands)
{
    stg_writer_t *const writer = script->writer;
    const int count = (int)stg_commands_in(writer);
    stg_put_raw(writer, "  :@0) takes='command' values=(");
    for (int i = 0; i < count; i++)
        put_item(script, stg_command_name(writer->table, (size_t)i), stg_command_help(writer, i));
    stg_put_raw(writer, "\n  ) ;;\n");
    for (int i = 0; i < count; i++) {
        const settings_list_t names = stg_command_names(writer, i);
        for (size_t j = 0; j < names.count; j++)
            stg_put(writer, j ? " | :%s" : "  :%s", names.items[j]);
        stg_put(writer, ") command=%s ;;\n", stg_command_name(writer->table, (size_t)i));
        put_operand_cases(writer, operands, i);
    }
}

static void put_look_up(const script_t *script)
{
    stg_writer_t *const writer = script->writer;
    const stg_option_t *const operands = stg_list_operands(writer);
    stg_put_script(writer, "# Finds what an option takes, or the operand @0, @1 and so on.\n"
                           "_@@_look_up() {\n"
                           "  takes='' repeats='' bare='' joiner='' values=()\n"
                           "  case $command:$1 in\n");
    if (stg_runs_command(writer))
        stg_put_raw(writer, "  :--) takes='program' ;;\n");
    for (const stg_option_t *option = script->options; option->names.count; option++) {
        if (option->takes == STG_TAKES_NOTHING)
            continue;
        stg_put_raw(writer, "  ");
        stg_put_patterns(writer, option, "", " | ");
        put_takes(writer, option);
    }
    if (stg_commands_in(writer))
        put_command_cases(script, operands);
    else
        put_operand_cases(writer, operands, STG_NO_COMMAND);
    if (operands->names.count)
        stg_put_raw(writer, "  *:@*) takes='text' ;;\n");
    stg_put_raw(writer, "  esac\n}\n");
}

static void put_own_options(const script_t *script, int command)
{
    stg_writer_t *const writer = script->writer;
    stg_put_raw(writer, " values+=(");
    for (const stg_option_t *option = script->options; option->names.count; option++) {
        if (option->group || !stg_is_own_option(writer, option, command))
            continue;
        for (size_t i = 0; i < option->names.count; i++)
            put_item(script, option->names.items[i], option->help);
        if (option->negation)
            put_item(script, option->negation,
                     stg_format(writer, "Turn off %s", stg_name(option->setting)));
    }
    stg_put_raw(writer, "\n  )");
}

/* Once a word has a stem and an instance's name, only that stem's leaves can follow. */
static void put_stems(const script_t *script)
{
    stg_writer_t *const writer = script->writer;
    const stg_stem_t *const stems = stg_list_stems(writer, script->options);
    if (!stems->text)
        return;
    stg_put_raw(writer, "  case $word in\n");
    for (const stg_stem_t *stem = stems; stem->text; stem++) {
        stg_put(writer, "  %s?*.*) values=(", stem->text);
        for (const stg_option_t **member = stem->members; *member; member++)
            put_item(script, stg_leaf_of(*member), (*member)->help);
        stg_put_raw(writer, "\n  ) takes='member' head=${word%.*}.; return 0 ;;\n");
    }
    stg_put_raw(writer, "  esac\n  stems=(");
    for (const stg_stem_t *stem = stems; stem->text; stem++)
        put_item(script, stem->text, stem->help);
    stg_put_raw(writer, "\n  )\n");
}

static void put_option_lists(const script_t *script)
{
    stg_writer_t *const writer = script->writer;
    stg_put_script(writer, "_@@_list_options() {\n  takes='option' joiner='' values=()\n");
    put_stems(script);
    stg_put_raw(writer, " ");
    put_own_options(script, STG_NO_COMMAND);
    for (int i = 0; (size_t)i < stg_commands_in(writer); i++) {
        stg_put(writer, "\n  [[ $command != %s ]] ||", stg_command_name(writer->table, (size_t)i));
        put_own_options(script, i);
    }
    stg_put_raw(writer, "\n}\n");
}

void stg_put_sh_walk(stg_writer_t *writer, bool describes)
{
    const script_t script = {
        .writer = writer, .describes = describes, .options = stg_list_options(writer)};
    put_look_up(&script);
    put_option_lists(&script);
    stg_put_script(writer, SPLIT);
    stg_put_script(writer, "_@@_walk() {\n  local each pending='' ended='' count=0 seen=0");
    stg_put(writer, " options_first='%s'\n",
            writer->table && writer->table->header.options_first ? "1" : "");
    stg_put_script(writer, WALK);
}
