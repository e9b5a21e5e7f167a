package metric

// The metrics here are defined by their recall: precision is the same with key
// and response exchanged.

// detected is the share of mentions that the other side has.
func detected(o *overlap) fraction {
	f := fraction{whole: sum(o.rowSizes)}
	for _, row := range o.rows {
		f.part += float64(found(row))
	}
	return f
}

// muc is the share of the fewest links that would join each entity which the
// other side makes (Vilain et al. 1995).
func muc(o *overlap) (f fraction) {
	for i, row := range o.rows {
		f.part += float64(found(row) - len(row))
		f.whole += float64(o.rowSizes[i] - 1)
	}
	return f
}

// bCubed averages, over mentions, the share of a mention's entity that the other
// side puts with it (Bagga and Baldwin 1998). A missed mention scores zero.
func bCubed(o *overlap) fraction {
	f := fraction{whole: sum(o.rowSizes)}
	for i, row := range o.rows {
		for _, c := range row {
			f.part += float64(c.shared) * float64(c.shared) / float64(o.rowSizes[i])
		}
	}
	return f
}

// lea averages, over entities weighted by size, the share of an entity's links
// that the other side makes (Moosavi and Strube 2016). A singleton has one link,
// to itself, which only a singleton makes.
func lea(o *overlap) fraction {
	f := fraction{whole: sum(o.rowSizes)}
	for i, row := range o.rows {
		size := o.rowSizes[i]
		for _, c := range row {
			switch {
			case size > 1:
				f.part += float64(size) * pairs(c.shared) / pairs(size)
			case o.columnSizes[c.column] == 1:
				f.part++
			}
		}
	}
	return f
}
