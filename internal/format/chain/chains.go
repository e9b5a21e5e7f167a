// Package chain gathers the mentions that an annotated file lists into entities.
package chain

import (
	"slices"

	"limeric/internal/doc"
)

// Chains gathers mentions under the names that a file gives its entities. The
// zero value is ready to use.
type Chains struct {
	index    map[string]int
	entities []doc.Entity
}

// Entity returns the entity called name, and makes it if it is new. The pointer
// is valid until the next call.
func (c *Chains) Entity(name string) *doc.Entity {
	i, ok := c.index[name]
	if !ok {
		if c.index == nil {
			c.index = map[string]int{}
		}
		i = len(c.entities)
		c.index[name] = i
		c.entities = append(c.entities, doc.Entity{})
	}
	return &c.entities[i]
}

// Add gives the entity called name a mention, and a type unless it has one.
func (c *Chains) Add(name, entityType string, m doc.Mention) {
	e := c.Entity(name)
	e.Mentions = append(e.Mentions, m)
	if e.Type == "" {
		e.Type = entityType
	}
}

// Entities returns those that have a mention, sorted. Entities that share their
// first mention stay in the order in which they were named.
func (c *Chains) Entities() []doc.Entity {
	entities := slices.DeleteFunc(c.entities, func(e doc.Entity) bool { return len(e.Mentions) == 0 })
	doc.SortEntities(entities)
	return entities
}

var aceTypes = map[string]string{
	"PER": "person", "ORG": "organization",
	"FAC": "place", "GPE": "place", "GSP": "place", "LOC": "place",
	"PERSON": "person", "ORGANIZATION": "organization", "FACILITY": "place", "LOCATION": "place",
	"VEH": "object", "WEA": "object",
}

// TypeFromACE gives the one of doc.Types that holds an ACE type, such as "PER".
// Any other type is returned as it is.
func TypeFromACE(name string) string {
	if t, ok := aceTypes[name]; ok {
		return t
	}
	return name
}
