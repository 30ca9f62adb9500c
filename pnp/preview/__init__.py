"""The live preview: a page that shows an edition, and follows the files that it is made from."""
