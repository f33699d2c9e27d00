if not with_opencl
  subdir_done()
endif

subject_folder = '../../libprofcore/gpu/subject'
benchmark('gpu', find_program('python3'),
  args: [
    '-B', files('run.py'),
    profcore_run,
    executable('bench-subject-opencl',
      subject_folder / 'copies.c', subject_folder / 'main.c', subject_folder / 'setup.c',
      dependencies: [dependency('OpenCL', include_type: 'system'), threads_dep],
    ),
    executable('bench-gpu-selection', 'selection.c', '../settings/timing.c',
      dependencies: [libprofcore_dep, threads_dep],
    ),
    executable('bench-gpu-discovery', 'discovery.c', '../settings/timing.c',
      dependencies: profcore_registry_static_dep,
    ),
  ],
  depends: profcore_preload,
  timeout: 600,
)
