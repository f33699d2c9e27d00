subdir('settings')
subdir('limits')
if with_backends
  subdir('sampling')
  subdir('causal')
  subdir('gpu')
endif
