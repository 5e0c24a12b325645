{d: child, only_child: 1}
