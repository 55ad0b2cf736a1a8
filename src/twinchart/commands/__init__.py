"""One module or package per command, with the public function of its name."""
