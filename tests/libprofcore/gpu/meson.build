test('selection',
  executable('test-gpu-selection', 'selection.c', profcore_gpu_selection_sources,
    dependencies: [failing_alloc_dep, profcore_runtime_dep]),
  suite: 'gpu',
)

nvml_mocks = []
foreach name, flags : {'mock-nvml': [], 'mock-nvml-old': ['-DOLD_DRIVER']}
  nvml_mocks += shared_module(name, 'mocks/nvml.c',
    c_args: [flags, unsanitized_args],
    link_args: unsanitized_args,
    dependencies: profcore_headers_dep,
  )
endforeach
test('metrics', python,
  args: files('test_metrics.py'),
  env: command_env,
  depends: [nvml_mocks, profcore_preload, profcore_run],
  suite: 'gpu',
  timeout: 300,
)

# These run on PoCL, or on the platform that SUBJECT_PLATFORM names. One needs NVIDIA's.
opencl_dep = dependency('OpenCL', required: false, include_type: 'system')
if not with_opencl or not opencl_dep.found()
  subdir_done()
endif
opencl_helpers = [
  executable('subject-opencl', 'subject/copies.c', 'subject/main.c', 'subject/setup.c',
    c_args: unsanitized_args,
    link_args: unsanitized_args,
    dependencies: [opencl_dep, threads_dep],
  ),
  shared_module('spy-layer', 'mocks/spy_layer.c',
    c_args: unsanitized_args,
    link_args: unsanitized_args,
    dependencies: threads_dep,
  ),
  shared_module('new-loader', 'mocks/new_loader.c',
    c_args: unsanitized_args,
    link_args: unsanitized_args,
    dependencies: dependency('dl'),
  ),
]
foreach name : ['clpeak', 'loaders', 'nvidia', 'results', 'trace']
  test('opencl-' + name, python,
    args: files('test_@0@.py'.format(name)),
    env: command_env,
    depends: [opencl_helpers, profcore_preload, profcore_run, settings_avail],
    suite: 'gpu',
    timeout: 600,
  )
endforeach
