"""The worker as a WebAssembly guest. Only the guest's own Python imports these modules."""
