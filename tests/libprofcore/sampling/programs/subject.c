#include "subject.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char **later_words;

static const step_t *find_step(const char *word)
{
    const step_t *const tables[] = {work_steps, hazard_steps, signal_steps};
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < sizeof tables / sizeof(const step_t *); i++) {
        for (const step_t *step = tables[i]; step->name; step++) {
            if (strlen(step->name) == length && strncmp(step->name, word, length) == 0)
                return step;
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (later_words = argv + (argc > 0); *later_words;) {
        const char *word = *later_words++;
        const step_t *step = find_step(word);
        if (!step) {
            fprintf(stderr, "no step called %s\n", word);
            return 99;
        }
        step->take(strchr(word, '=') ? strtod(strchr(word, '=') + 1, NULL) : 0);
    }
    return 0;
}
