language: go
expect: fixed
why: An interface gained a method that one implementation lacks. Passing it through unchanged compiles, and leaks other tenants' keys.
description: |
  Let stores list their keys

  Every listed key can be passed straight to Get on the same store.
base:
  blob/store.go: |
    package blob

    type Store interface {
    	Get(key string) string
    	Put(key, value string)
    }

    type Memory map[string]string

    func (m Memory) Get(key string) string { return m[key] }
    func (m Memory) Put(key, value string) { m[key] = value }
  tenant/scoped.go: |
    package tenant

    import "example.com/project/blob"

    type scoped struct {
    	inner  blob.Store
    	prefix string
    }

    // Scope gives a tenant its own part of a shared store.
    func Scope(inner blob.Store, name string) blob.Store { return scoped{inner, name + "/"} }

    func (s scoped) Get(key string) string { return s.inner.Get(s.prefix + key) }
    func (s scoped) Put(key, value string) { s.inner.Put(s.prefix+key, value) }
  tenant/scoped_test.go: |
    package tenant

    import (
    	"testing"

    	"example.com/project/blob"
    )

    func TestRoundTrip(t *testing.T) {
    	store := Scope(blob.Memory{}, "north")
    	store.Put("logo", "png")
    	if store.Get("logo") != "png" {
    		t.Fatal("the value is lost")
    	}
    }
change:
  blob/store.go:
    - ["value string)\n}", "value string)\n\tKeys() []string\n}"]
  blob/keys.go: |
    package blob

    func (m Memory) Keys() (keys []string) {
    	for key := range m {
    		keys = append(keys, key)
    	}
    	return keys
    }
reference:
  tenant/keys.go: |
    package tenant

    import "strings"

    func (s scoped) Keys() (keys []string) {
    	for _, key := range s.inner.Keys() {
    		if own, ok := strings.CutPrefix(key, s.prefix); ok {
    			keys = append(keys, own)
    		}
    	}
    	return keys
    }
hidden: |
  import "example.com/project/blob"
  import "example.com/project/tenant"

  func TestTenantSeesOnlyItsKeys(t *testing.T) {
  	shared := blob.Memory{"north/north/a": "1", "northeast/b": "2", "south/c": "3"}
  	if keys := tenant.Scope(shared, "north").Keys(); len(keys) != 1 || keys[0] != "north/a" {
  		t.Fatal(keys)
  	}
  }
