package python

// The heap functions move members as heapq's do, since a program can see the list.

// siftUp moves a member towards the root, but not above top.
func (t *Thread) siftUp(heap []Value, top, i int, less func(a, b Value) bool) {
	for parent := (i - 1) / 2; i > top && less(heap[i], heap[parent]); i, parent = parent, (parent-1)/2 {
		t.fuel -= 6
		heap[i], heap[parent] = heap[parent], heap[i]
	}
}

// siftDown moves a member all the way to a leaf and then back up, which takes fewer comparisons than stopping early.
func (t *Thread) siftDown(heap []Value, top int, less func(a, b Value) bool) {
	i := top
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if t.spend(6); child+1 < len(heap) && !less(heap[child], heap[child+1]) {
			child++
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	t.siftUp(heap, top, i, less)
}

func (t *Thread) heapify(heap []Value, less func(a, b Value) bool) {
	for i := len(heap)/2 - 1; i >= 0; i-- {
		t.siftDown(heap, i, less)
	}
}

// heapPop returns the heap without its root.
func (t *Thread) heapPop(heap []Value, less func(a, b Value) bool) []Value {
	last := len(heap) - 1
	heap[0], heap[last] = heap[last], Value{}
	if last > 0 {
		t.siftDown(heap[:last], 0, less)
	}
	return heap[:last]
}
