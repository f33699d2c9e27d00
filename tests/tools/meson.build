subdir('settings-avail')
subdir('settings-gen')
if with_backends
  subdir('launcher')
endif
