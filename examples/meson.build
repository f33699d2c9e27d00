subdir('greet')
subdir('reload')
if with_backends
  subdir('causal')
endif
