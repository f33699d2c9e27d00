# perf record -g needs the frame pointers; profcore-run does not.
shares = executable('shares', 'shares.c', c_args: '-fno-omit-frame-pointer')
benchmark('sampling', find_program('python3'),
  args: [files('bench.py'), profcore_run, shares, executable('locking', 'locking.c')],
  depends: profcore_preload,
  timeout: 600,
)
