package kernel

import "unsafe"

// GatherWidth is how many entries Gather moves at a time.
const GatherWidth = 8

// A Pull copies entries from around an Origin in a table. The first GatherWidth of them
// go to To, the next to To+Stride, and so on.
type Pull struct{ Origin, To, Stride uint32 }

type gatherFunc func(dense, table *uint32, from *int32, groups int, pulls *Pull, count int)

// Gather makes each pull, of the entries at Origin+from[i]. The length of from is a multiple
// of GatherWidth. For speed, nothing is checked to lie within dense or the table.
func (k *Kernel) Gather(dense, table []uint32, from []int32, pulls []Pull) {
	if len(from) > 0 && len(pulls) > 0 {
		k.gather(&dense[0], &table[0], &from[0], len(from)/GatherWidth, &pulls[0], len(pulls))
	}
}

func gatherGo(dense, table *uint32, first *int32, groups int, pulls *Pull, count int) {
	for group := range groups {
		from := *(*[GatherWidth]int32)(unsafe.Add(unsafe.Pointer(first), 4*GatherWidth*group))
		for _, p := range unsafe.Slice(pulls, count) {
			to := (*[GatherWidth]uint32)(unsafe.Add(unsafe.Pointer(dense), 4*(int(p.To)+group*int(p.Stride))))
			origin := unsafe.Add(unsafe.Pointer(table), 4*int(p.Origin))
			at := func(i int) uint32 { return *(*uint32)(unsafe.Add(origin, 4*int(from[i]))) }
			to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)
		}
	}
}
