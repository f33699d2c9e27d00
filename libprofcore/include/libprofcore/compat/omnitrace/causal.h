/*
 * The causal macros of omnitrace, as progress points for profcore-causal.
 *
 * There is no library to link (but -ldl before glibc 2.34). Each macro brings its own semicolon,
 * and one that the program has defined already is left alone.
 */
#ifndef LIBPROFCORE_COMPAT_OMNITRACE_CAUSAL_H
#define LIBPROFCORE_COMPAT_OMNITRACE_CAUSAL_H

/* Define it as 0 to compile the points away. */
#ifndef OMNITRACE_CAUSAL_ENABLED
#define OMNITRACE_CAUSAL_ENABLED 1
#endif

#if OMNITRACE_CAUSAL_ENABLED > 0
#include "../visit.h"
#define PROFCORE_OMNITRACE_VISIT_(kind, label) profcore_visit_label_(kind, label);
#else
#define PROFCORE_OMNITRACE_VISIT_(kind, label)
#endif

/* The label of a point that is given none: its file and line. */
#if OMNITRACE_CAUSAL_ENABLED > 0 && !defined(OMNITRACE_CAUSAL_LABEL)
#define OMNITRACE_CAUSAL_LABEL PROFCORE_HERE_
#endif

/* Throughput: one unit of work is done. */
#ifndef OMNITRACE_CAUSAL_PROGRESS
#define OMNITRACE_CAUSAL_PROGRESS PROFCORE_OMNITRACE_VISIT_(1, OMNITRACE_CAUSAL_LABEL)
#endif
#ifndef OMNITRACE_CAUSAL_PROGRESS_NAMED
#define OMNITRACE_CAUSAL_PROGRESS_NAMED(label) PROFCORE_OMNITRACE_VISIT_(1, label)
#endif

/* Latency: a request arrives, and leaves. */
#ifndef OMNITRACE_CAUSAL_BEGIN
#define OMNITRACE_CAUSAL_BEGIN(label) PROFCORE_OMNITRACE_VISIT_(2, label)
#endif
#ifndef OMNITRACE_CAUSAL_END
#define OMNITRACE_CAUSAL_END(label) PROFCORE_OMNITRACE_VISIT_(3, label)
#endif

#endif
