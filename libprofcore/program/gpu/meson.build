profcore_gpu_selection_sources = files(
  'selection/index.c',
  'selection/kernels.c',
  'selection/names.c',
  'selection/selection.c',
)
profcore_gpu_preload_sources = []
profcore_gpu_deps = []
profcore_gpu_args = []

# The layer needs the headers alone: the program's own loader gives it the functions.
with_opencl = cc.has_header('CL/cl_layer.h', required: get_option('opencl'))
if with_opencl
  # With sqrt inlined, a profiled program need not load libm.
  profcore_gpu_args += ['-DPC_HAS_OPENCL', '-fno-math-errno']
  profcore_gpu_deps += cc.find_library('m', required: false)
  profcore_gpu_preload_sources += files(
    'opencl/copies.c',
    'opencl/kernels.c',
    'opencl/launch.c',
    'opencl/layer.c',
    'opencl/loaders.c',
    'opencl/queues.c',
    'trace/exchange.c',
    'trace/files.c',
    'trace/record.c',
    'trace/results.c',
    'trace/stats.c',
    'trace/tables.c',
    'trace/trace.c',
    'trace/tracks.c',
  )
endif
