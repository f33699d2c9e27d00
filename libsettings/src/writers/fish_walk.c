#include "writers/fish_walk.h"

#include "writers/usage.h"

static const char TAKES_NEXT[] =
    "function _@@_takes_next -a command word\n"
    "  string match -q -- '--*=*' $word; and return 1\n"
    "  set -l parts $word\n"
    "  string match -q -- '--*' $word; or set parts -(string sub -s 2 -- $word | string split '')\n"
    "  for i in (seq (count $parts))\n"
    "    set -l value (_@@_look_up \"$command:$parts[$i]\")\n"
    "    and begin; test $value = next -a $i = (count $parts); return; end\n"
    "  end\n"
    "  return 1\n"
    "end\n";

static const char WALK[] =
    "  for word in (commandline -opc)[2..]\n"
    "    set seen (math $seen + 1)\n"
    "    if test -n \"$pending\"; and not string match -qr -- '^-[^0-9]' $word\n"
    "      set pending ''\n"
    "    else if test -z \"$ended\"; and contains -- $word --\n"
    "      set ended 1; set pending ''\n"
    "    else if test -z \"$ended\"; and string match -qr -- '^-.' $word\n"
    "      _@@_takes_next \"$command\" $word; and set pending 1; or set pending ''\n"
    "    else if test -n \"$has_commands\" -a -z \"$command\"\n"
    "      set command (_@@_look_up \":$word\")\n"
    "    else\n"
    "      set count (math $count + 1); set ended \"$ended$options_first\"\n"
    "      _@@_is_program \"$command:@\"(math $count - 1); and set seen (math $seen - 1); and "
    "break\n"
    "    end\n"
    "  end\n"
    "  test -z \"$ended\"; and string match -q -- '-*' (commandline -ct); and set pending 1\n"
    "  test -n \"$pending\"; and echo \"$command:value\"; or echo \"$command:@$count\"\n"
    "  printf '%s\\n' $seen $count\n"
    "end\n"
    "function _@@_is_at\n"
    "  set -l place (_@@_walk)[1]\n"
    "  for pattern in $argv\n"
    "    string match -q -- $pattern $place; and return\n"
    "  end\n"
    "  return 1\n"
    "end\n";

static void put_look_up(stg_writer_t *writer, const stg_option_t *options)
{
    stg_put_script(writer, "# Prints where an option's value stands, or a command's first name.\n"
                           "function _@@_look_up\n  switch $argv\n");
    for (const stg_option_t *option = options; option->names.count; option++) {
        if (option->takes == STG_TAKES_NOTHING || option->takes == STG_TAKES_BOOL)
            continue;
        stg_put_raw(writer, "  case ");
        stg_put_patterns(writer, option, "'", " ");
        stg_put(writer, "; echo %s\n", option->is_joined_only ? "joined" : "next");
    }
    for (int i = 0; (size_t)i < stg_commands_in(writer); i++) {
        const settings_list_t names = stg_command_names(writer, i);
        stg_put_raw(writer, "  case");
        for (size_t j = 0; j < names.count; j++)
            stg_put(writer, " :%s", names.items[j]);
        stg_put(writer, "; echo %s\n", stg_command_name(writer->table, (size_t)i));
    }
    stg_put_raw(writer, "  case '*'; return 1\n  end\nend\n");
}

static void put_is_program(stg_writer_t *writer)
{
    const stg_option_t *const operands = stg_list_operands(writer);
    const int count = (int)stg_commands_in(writer);
    stg_put_script(writer, "function _@@_is_program\n  contains -- $argv");
    for (int command = count ? 0 : STG_NO_COMMAND; command < count; command++) {
        stg_place_walk_t walk = {.next = operands, .command = command};
        while (stg_next_place(writer, &walk))
            if (walk.operand->takes == STG_TAKES_PROGRAM)
                stg_put(writer, " %s:@%u",
                        count ? stg_command_name(writer->table, (size_t)command) : "", walk.count);
    }
    stg_put_raw(writer, "\nend\n");
}

void stg_put_fish_walk(stg_writer_t *writer, const stg_option_t *options)
{
    put_look_up(writer, options);
    put_is_program(writer);
    stg_put_script(writer, TAKES_NEXT);
    stg_put_script(writer, "function _@@_walk\n"
                           "  set -l command; set -l pending; set -l ended\n"
                           "  set -l count 0; set -l seen 1\n");
    stg_put(writer, "  set -l has_commands '%s'; set -l options_first '%s'\n",
            stg_commands_in(writer) ? "1" : "", writer->table->header.options_first ? "1" : "");
    stg_put_script(writer, WALK);
}
