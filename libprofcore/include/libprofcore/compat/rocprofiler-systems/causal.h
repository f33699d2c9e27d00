/*
 * The causal macros of rocprofiler-systems, as progress points for profcore-causal.
 *
 * There is no library to link (but -ldl before glibc 2.34). Each macro brings its own semicolon,
 * and one that the program has defined already is left alone.
 */
#ifndef LIBPROFCORE_COMPAT_ROCPROFSYS_CAUSAL_H
#define LIBPROFCORE_COMPAT_ROCPROFSYS_CAUSAL_H

/* Define it as 0 to compile the points away. */
#ifndef ROCPROFSYS_CAUSAL_ENABLED
#define ROCPROFSYS_CAUSAL_ENABLED 1
#endif

#if ROCPROFSYS_CAUSAL_ENABLED > 0
#include "../visit.h"
#define PROFCORE_ROCPROFSYS_VISIT_(kind, label) profcore_visit_label_(kind, label);
#else
#define PROFCORE_ROCPROFSYS_VISIT_(kind, label)
#endif

/* The label of a point that is given none: its file and line. */
#if ROCPROFSYS_CAUSAL_ENABLED > 0 && !defined(ROCPROFSYS_CAUSAL_LABEL)
#define ROCPROFSYS_CAUSAL_LABEL PROFCORE_HERE_
#endif

/* Throughput: one unit of work is done. */
#ifndef ROCPROFSYS_CAUSAL_PROGRESS
#define ROCPROFSYS_CAUSAL_PROGRESS PROFCORE_ROCPROFSYS_VISIT_(1, ROCPROFSYS_CAUSAL_LABEL)
#endif
#ifndef ROCPROFSYS_CAUSAL_PROGRESS_NAMED
#define ROCPROFSYS_CAUSAL_PROGRESS_NAMED(label) PROFCORE_ROCPROFSYS_VISIT_(1, label)
#endif

/* Latency: a request arrives, and leaves. */
#ifndef ROCPROFSYS_CAUSAL_BEGIN
#define ROCPROFSYS_CAUSAL_BEGIN(label) PROFCORE_ROCPROFSYS_VISIT_(2, label)
#endif
#ifndef ROCPROFSYS_CAUSAL_END
#define ROCPROFSYS_CAUSAL_END(label) PROFCORE_ROCPROFSYS_VISIT_(3, label)
#endif

#endif
