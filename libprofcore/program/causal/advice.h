/* What a process tells the user at its end, when its results are lacking or doubtful. */
#ifndef PROFCORE_CAUSAL_ADVICE_H
#define PROFCORE_CAUSAL_ADVICE_H

#include "experiment_context.h"

/* `began` tells whether sampling ever started. */
void causal_advise_of_no_experiment(const causal_context_t *context, bool began);
void causal_advise_of_doubts(const causal_context_t *context);

#endif
