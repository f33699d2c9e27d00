/* A file that holds the value of one setting, and nothing else. */
#include "sources/config_file.h"

#include "support/file.h"
#include "support/limits.h"

#include <string.h>

void stg_assign_contents(stg_files_t *files, const char *name, stg_assignment_t assignment,
                         stg_slice_t contents)
{
    stg_load_t *const load = files->load;
    const char *const start = stg_skip_byte_order_marks(contents.text);
    size_t length = contents.length - (size_t)(start - contents.text);
    while (length && (start[length - 1] == '\n' || start[length - 1] == '\r'))
        length--;
    stg_file_record_t record = stg_record_of(files, name, SETTINGS_FILE_READ);
    record.gave_value = length > 0;
    record.gave_secret = stg_is_secret_id(load->table, stg_name_id(assignment.match.name));
    record.length = contents.length;
    stg_check_for_unfinished_save(load, &record, contents.text);
    stg_add_file_record(load, record);

    assignment.is_exact = true;
    if (memchr(start, '\0', length)) {
        stg_report_key(load, &assignment, STG_ERROR, SETTINGS_CODE_ENCODING,
                       "the file has a NUL byte, which no value can hold; save it as UTF-8 text");
        return;
    }
    /* One byte past the limit is enough for the resolver to refuse the value. */
    assignment.text =
        stg_arena_text(&load->arena, start, length > STG_MAX_LINE ? STG_MAX_LINE + 1 : length);
    if (assignment.text)
        stg_assign(load, &assignment);
}
