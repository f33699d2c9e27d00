subdir('greet')
subdir('reload')
subdir('pools')
subdir('listeners')
if with_backends
  subdir('causal')
endif
