/* The name under which a kernel is shown. */
#ifndef PC_GPU_NAMES_H
#define PC_GPU_NAMES_H

typedef enum gpu_naming {
    GPU_NAMING_SYMBOL,    /* _ZN2ns3addIfEEvPT_.kd */
    GPU_NAMING_DEMANGLED, /* void ns::add<float>(float*) */
    GPU_NAMING_TRUNCATED  /* add */
} gpu_naming_t;

/* Release it with free. NULL without memory. */
char *pc_gpu_kernel_name(const char *symbol, gpu_naming_t naming);

#endif
