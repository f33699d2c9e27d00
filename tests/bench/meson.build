subdir('settings')
subdir('limits')
subdir('daemon')
if with_backends
  subdir('sampling')
  subdir('causal')
  subdir('gpu')
endif
