#include "support/tokens.h"

#include "common/text.h"

#include <string.h>

stg_tokenizer_t stg_tokenize(int argc, char *const *argv)
{
    return (stg_tokenizer_t){.words = argv, .count = argc, .next = 1};
}

stg_token_t stg_token_of(const char *word)
{
    if (word[0] != '-' || !word[1])
        return (stg_token_t){.kind = STG_TOKEN_OPERAND, .text = word};
    const size_t length = strcspn(word, "=");
    return (stg_token_t){.kind = word[1] != '-' ? STG_TOKEN_DASHED
                                 : word[2]      ? STG_TOKEN_LONG
                                                : STG_TOKEN_DIVIDER,
                         .text = word,
                         .length = length,
                         .joined = word[length] ? word + length + 1 : NULL};
}

/* A letter is a whole character, so that a message about an unknown one can show it. */
static stg_token_t next_letter(stg_tokenizer_t *tokenizer)
{
    const char *const letters = tokenizer->letters;
    const size_t decoded = stg_utf8_decode(
        letters, strnlen(letters, sizeof tokenizer->letter - sizeof "-"), &(uint32_t){0});
    const size_t size = decoded ? decoded : 1;
    tokenizer->letter[0] = '-';
    memcpy(tokenizer->letter + 1, letters, size);
    tokenizer->letter[1 + size] = '\0';
    tokenizer->letters = letters[size] ? letters + size : NULL;
    return (stg_token_t){.kind = STG_TOKEN_LETTER,
                         .text = tokenizer->letter,
                         .length = 1 + size,
                         .joined = tokenizer->letters};
}

stg_token_t stg_next_token(stg_tokenizer_t *tokenizer)
{
    if (tokenizer->letters)
        return next_letter(tokenizer);
    const char *const word = stg_peek_word(tokenizer);
    if (!word)
        return (stg_token_t){.kind = STG_TOKEN_END};
    tokenizer->next++;
    if (tokenizer->has_only_operands)
        return (stg_token_t){.kind = STG_TOKEN_OPERAND, .text = word};
    const stg_token_t token = stg_token_of(word);
    tokenizer->has_only_operands = token.kind == STG_TOKEN_DIVIDER;
    return token;
}

void stg_split_letters(stg_tokenizer_t *tokenizer)
{
    tokenizer->letters = tokenizer->words[tokenizer->next - 1] + 1;
}

void stg_skip_letters(stg_tokenizer_t *tokenizer)
{
    tokenizer->letters = NULL;
}

const char *stg_peek_word(const stg_tokenizer_t *tokenizer)
{
    return tokenizer->next < tokenizer->count ? tokenizer->words[tokenizer->next] : NULL;
}
