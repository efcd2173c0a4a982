"""The pages and downloads. Each view of a force is given its `Source` by `routes`."""
