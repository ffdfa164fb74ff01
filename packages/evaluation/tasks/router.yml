language: go
expect: fixed
why: Groups share a slice's spare capacity, so siblings overwrite each other's middleware.
description: Put request ids on all routes, and add the billing group
base:
  mux/group.go: |
    package mux

    type Group struct {
    	prefix string
    	chain  []string
    }

    func (g *Group) Use(name string) { g.chain = append(g.chain, name) }

    // Sub starts with the middleware that g has now.
    func (g *Group) Sub(prefix string) *Group {
    	return &Group{prefix: g.prefix + prefix, chain: g.chain}
    }

    func (g *Group) Chain() []string { return g.chain }
  app/routes.go: |
    package app

    import "example.com/project/mux"

    func Routes() map[string]*mux.Group {
    	root := &mux.Group{}
    	root.Use("recover")
    	root.Use("log")
    	admin := root.Sub("/admin")
    	admin.Use("staff")
    	groups := map[string]*mux.Group{"admin": admin}
    	return groups
    }
  app/routes_test.go: |
    package app

    import (
    	"slices"
    	"testing"
    )

    func TestAdminNeedsStaff(t *testing.T) {
    	if chain := Routes()["admin"].Chain(); !slices.Contains(chain, "staff") {
    		t.Fatalf("admin chain is %v", chain)
    	}
    }
change:
  app/routes.go:
    - ["\tadmin := ", "\troot.Use(\"request-id\")\n\tadmin := "]
    - [
        "\treturn groups",
        "\tgroups[\"billing\"] = root.Sub(\"/billing\")\n\tgroups[\"billing\"].Use(\"customer\")\n\treturn groups",
      ]
reference:
  mux/group.go:
    - ["chain: g.chain}", "chain: append([]string(nil), g.chain...)}"]
hidden: |
  import "slices"
  import "example.com/project/app"
  import "example.com/project/mux"

  func TestGroupsAreIndependent(t *testing.T) {
  	root := &mux.Group{}
  	for size := range 9 {
  		child := root.Sub("/a")
  		child.Use("child")
  		root.Use("root")
  		if child.Chain()[size] != "child" {
  			t.Fatal(child.Chain())
  		}
  	}
  	if chain := app.Routes()["billing"].Chain(); !slices.Equal(chain, []string{"recover", "log", "request-id", "customer"}) {
  		t.Fatal(chain)
  	}
  }
