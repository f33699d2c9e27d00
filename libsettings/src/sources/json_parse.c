/*
 * jansson 2.14 has two habits that a library can't pass on to its users.
 *
 * It reads a real with the decimal point from localeconv(), whose result all threads share, and
 * aborts if that is not the point that strtod takes. So it is shown no real.
 *
 * When it can't enlarge its buffer for a token, it drops the character and goes on. So the first
 * token that it is shown is a key of padding, longer than any other, from which characters may be
 * lost without harm. The buffer never shrinks, and need not grow again.
 */
#include "sources/json_parse.h"

#include "common/text.h"
#include "support/json_number.h"

#include <errno.h>
#include <string.h>

enum {
    /* The buffer doubles, so it grows during at most four of five equal runs of padding. */
    MAX_PADDING_RUNS = 5,
    /* The buffer's size is a multiple of this, which keeps the key's closing quote off its end. */
    PADDING_UNIT = 16
};

static const char AFTER_PADDING[] = "\":0,";

typedef struct parsed {
    json_t *root; /* NULL after a syntax error, or without memory */
    bool out_of_memory;
    json_error_t error;
} parsed_t;

typedef struct feed {
    const char *text;
    size_t at, end;
    size_t padding_at; /* the offset in the text where the padding goes */
    enum { BEFORE_PADDING, IN_PADDING, AFTER_ALL_PADDING } stage;
    size_t run_length, run_left, run_count;
    size_t inserted; /* how many bytes jansson was given that are not in the text */
} feed_t;

static size_t insert(feed_t *feed, char *buffer, const char *text)
{
    const size_t length = strlen(text);
    mempcpy(buffer, text, length);
    feed->inserted += length;
    return length;
}

/* malloc may leave ENOMEM in errno when it succeeds, so ENOMEM after a run proves nothing, and
 * another run follows. A run that leaves errno alone has been stored whole. */
static size_t feed_padding(feed_t *feed, char *buffer, size_t room)
{
    if (!feed->run_left) {
        if (feed->run_count && errno != ENOMEM) {
            feed->stage = AFTER_ALL_PADDING;
            return insert(feed, buffer, AFTER_PADDING);
        }
        if (feed->run_count == MAX_PADDING_RUNS)
            return 0;
        feed->run_count++;
        feed->run_left = feed->run_length;
        errno = 0;
    }
    const size_t length = feed->run_left < room ? feed->run_left : room;
    memset(buffer, 'x', length);
    feed->run_left -= length;
    feed->inserted += length;
    return length;
}

/* jansson calls this when it has used up all that it was given before. */
static size_t feed_jansson(void *buffer, size_t room, void *data)
{
    feed_t *const feed = data;
    if (feed->stage == IN_PADDING)
        return feed_padding(feed, buffer, room);
    if (feed->stage == BEFORE_PADDING && feed->at == feed->padding_at) {
        feed->stage = IN_PADDING;
        return insert(feed, buffer, "\"");
    }
    const size_t left = (feed->stage == BEFORE_PADDING ? feed->padding_at : feed->end) - feed->at;
    const size_t length = left < room ? left : room;
    memcpy(buffer, feed->text + feed->at, length);
    feed->at += length;
    return length;
}

/* Without memory, jansson gives no message at all, or takes a valid string for an invalid token. */
static bool means_no_memory(const json_error_t *error, const char *text)
{
    const bool after_string = error->position > 0 && text[error->position - 1] == '"';
    return !*error->text || (after_string && (stg_starts_with(error->text, "invalid token") ||
                                              stg_starts_with(error->text, "string or '}'")));
}

/* The padding is valid JSON, so only a lack of memory can stop jansson within it. */
static bool stopped_in_padding(const json_error_t *error, const feed_t *feed)
{
    return feed->inserted && (size_t)error->position <= feed->padding_at + feed->inserted;
}

/* Makes the place of an error after the padding refer to the text without it. */
static void remove_padding_from_place(json_error_t *error, const feed_t *feed)
{
    error->position -= (int)feed->inserted;
    if (feed->inserted &&
        !memchr(feed->text + feed->padding_at, '\n', (size_t)error->position - feed->padding_at))
        error->column -= (int)feed->inserted;
}

static parsed_t parse_with_padding(const stg_buffer_t *text, size_t longest_string)
{
    if (text->failed)
        return (parsed_t){.out_of_memory = true};
    const char *const start = stg_buffer_text(text);
    const char *const brace = stg_skip_space(start);
    const bool has_keys = *brace == '{' && *stg_skip_space(brace + 1) == '"';
    feed_t feed = {.text = start,
                   .end = text->length,
                   .padding_at = (size_t)(brace + 1 - start),
                   .stage = has_keys ? BEFORE_PADDING : AFTER_ALL_PADDING,
                   .run_length = (longest_string / PADDING_UNIT + 1) * PADDING_UNIT};
    parsed_t parsed = {0};
    parsed.root = json_load_callback(feed_jansson, &feed, 0, &parsed.error);
    if (!parsed.root && stopped_in_padding(&parsed.error, &feed)) {
        parsed.out_of_memory = true;
    } else if (!parsed.root) {
        remove_padding_from_place(&parsed.error, &feed);
        parsed.out_of_memory = means_no_memory(&parsed.error, start);
    } else if (has_keys) {
        json_object_del(parsed.root, json_object_iter_key(json_object_iter(parsed.root)));
    }
    return parsed;
}

static bool is_literal(const char *word, size_t length)
{
    return (length == strlen("true") &&
            (stg_starts_with(word, "true") || stg_starts_with(word, "null"))) ||
           (length == strlen("false") && stg_starts_with(word, "false"));
}

/* Replaces a number with 0. A word that is no value may hold a real too, as 1.5x does, and becomes
 * a character that is no value either. Both end where the word did, so that columns stay. */
static void mask_word(char *word, size_t length)
{
    if ((*word != '-' && !stg_is_word(*word)) || is_literal(word, length))
        return;
    const bool is_number = stg_json_number_length(word) == length;
    memset(word, ' ', length - 1);
    word[length - 1] = is_number ? '0' : '?';
}

/* Replaces a key of plain ASCII, in which there is nothing to judge, with "". jansson would else
 * build a hash table for each object, whose cache misses make a large one cost more than its share.
 */
static void mask_key(char *key, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)key[i] < ' ' || (unsigned char)key[i] > '~' || key[i] == '\\')
            return;
    memset(key, ' ', length - 2);
    key[length - 2] = '"';
}

stg_json_verdict_t stg_check_json(const char *text, size_t start, const stg_json_outline_t *outline)
{
    stg_buffer_t masked = {0};
    stg_buffer_puts(&masked, text + start);
    const stg_json_node_t *const nodes = (const void *)outline->nodes.data;
    for (size_t i = 0; !masked.failed && i < outline->nodes.length / sizeof *nodes; i++) {
        if (nodes[i].key.end)
            mask_key(masked.data + (nodes[i].key.start - start),
                     nodes[i].key.end - nodes[i].key.start);
        mask_word(masked.data + (nodes[i].value.start - start),
                  nodes[i].value.end - nodes[i].value.start);
    }
    const parsed_t parsed = parse_with_padding(&masked, outline->longest_string);
    const stg_json_verdict_t verdict = {.is_valid = parsed.root != NULL,
                                        .out_of_memory = parsed.out_of_memory,
                                        .error = parsed.error};
    json_decref(parsed.root);
    stg_buffer_free(&masked);
    return verdict;
}

const char *stg_decode_json_string(const char *quoted, size_t length, stg_arena_t *arena)
{
    stg_buffer_t object = {0};
    stg_buffer_putc(&object, '{');
    stg_buffer_add(&object, quoted, length);
    stg_buffer_puts(&object, ":0}");
    json_t *const root = parse_with_padding(&object, length).root;
    const char *const decoded =
        root ? stg_arena_string(arena, json_object_iter_key(json_object_iter(root))) : NULL;
    json_decref(root);
    stg_buffer_free(&object);
    return decoded;
}
