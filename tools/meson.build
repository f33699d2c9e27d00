subdir('settings-avail')
if with_backends
  subdir('launcher')
  subdir('profcore-run')
  subdir('profcore-causal')
endif
subdir('manuals')
