"""Tests of the rules and the store, without Home Assistant running."""
