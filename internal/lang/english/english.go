// Package english holds what Limeric knows of English by rule: closed word
// classes, spelling and inflection.
package english
