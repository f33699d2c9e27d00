profcore_core_sources += files(
  'cpu_load.c',
  'cpus.c',
  'gpus/amdgpu.c',
  'gpus/gpus.c',
  'gpus/nvml.c',
  'metrics.c',
  'monitor.c',
  'unsampled.c',
  'usage.c',
)
