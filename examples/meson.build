subdir('greet')
subdir('reload')
