package syntax

// Contains reports whether a test holds of n or of any node below it.
func Contains(n Node, test func(Node) bool) (found bool) {
	Walk(n, func(n Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

// BindingOf returns the variable that n names, or nil if it is no name.
func BindingOf(n Node) *Binding {
	if name, ok := n.(*Name); ok {
		return name.Binding
	}
	return nil
}

// IsInt reports whether n is the given literal.
func IsInt(n Node, value int64) bool {
	literal, ok := n.(*Int)
	return ok && literal.Value.IsInt64() && literal.Value.Int64() == value
}
