subdir('settings-avail')
subdir('settings-gen')
