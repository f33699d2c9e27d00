subdir('settings')
if with_backends
  subdir('sampling')
  subdir('causal')
  subdir('gpu')
endif
