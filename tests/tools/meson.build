subdir('settings-avail')
