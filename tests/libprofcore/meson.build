subdir('registry')
if with_backends
  subdir('runtime')
  subdir('sampling')
  subdir('causal')
  subdir('gpu')
endif
