/* `changes` of changes.py. Each function returns -1 with an exception set if it fails. */

static int note_pile(PyObject *piles, PyObject *name, PyObject *old, PyObject *new) {
    if (old == new) return 0;
    if (!PyTuple_Check(old) || !PyTuple_Check(new)) return PyErr_BadArgument() - 1;
    Py_ssize_t kept = 0;
    for (; kept < Py_SIZE(old) && kept < Py_SIZE(new); kept++) {
        PyObject *was = PyTuple_GET_ITEM(old, kept), *is = PyTuple_GET_ITEM(new, kept);
        int same = was == is ? 1 : PyObject_RichCompareBool(was, is, Py_EQ);
        if (same < 0) return -1;
        if (!same) break;
    }
    if (kept == Py_SIZE(old) && kept == Py_SIZE(new)) return 0;
    PyObject *count = PyLong_FromSsize_t(kept);
    PyObject *change = count ? PyList_New(1 + Py_SIZE(new) - kept) : NULL;
    if (change) PyList_SET_ITEM(change, 0, Py_NewRef(count));
    for (Py_ssize_t i = kept; change && i < Py_SIZE(new); i++)
        PyList_SET_ITEM(change, 1 + i - kept, Py_NewRef(PyTuple_GET_ITEM(new, i)));
    int result = change ? PyDict_SetItem(piles, name, change) : -1;
    Py_XDECREF(count);
    Py_XDECREF(change);
    return result;
}

static int note_tableau(PyObject *piles, PyObject *names, PyObject *old, PyObject *new) {
    if (!PyTuple_Check(old) || !PyTuple_Check(new) || Py_SIZE(old) != Py_SIZE(new) ||
        Py_SIZE(old) >= Py_SIZE(names))
        return PyErr_BadArgument() - 1;
    for (Py_ssize_t i = 0; i < Py_SIZE(old); i++)
        if (note_pile(piles, PyTuple_GET_ITEM(names, i), PyTuple_GET_ITEM(old, i),
                      PyTuple_GET_ITEM(new, i)) < 0)
            return -1;
    return 0;
}

static int note_field(PyObject *fields, PyObject *name, PyObject *old, PyObject *new) {
    int same = PyObject_RichCompareBool(old, new, Py_EQ);
    return same < 0 ? -1 : same ? 0 : PyDict_SetItem(fields, name, new);
}

/* Takes the piles' names with the waste's last, the fields' names with the tableau and the waste
   first, and the two views. */
static PyObject *changes(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    if (count != 4 || !PyTuple_Check(args[0]) || !Py_SIZE(args[0]) || !PyTuple_Check(args[1]))
        return PyErr_Format(PyExc_TypeError, "This takes two views.");
    PyObject *names = args[0], *waste = PyTuple_GET_ITEM(names, Py_SIZE(names) - 1);
    PyObject *piles = PyDict_New(), *fields = PyDict_New();
    int result = piles && fields ? 0 : -1;
    for (Py_ssize_t i = 0; !result && i < Py_SIZE(args[1]); i++) {
        PyObject *field = PyTuple_GET_ITEM(args[1], i);
        PyObject *old = PyObject_GetAttr(args[2], field);
        PyObject *new = old ? PyObject_GetAttr(args[3], field) : NULL;
        result = !new     ? -1
                 : i == 0 ? note_tableau(piles, names, old, new)
                 : i == 1 ? note_pile(piles, waste, old, new)
                          : note_field(fields, field, old, new);
        Py_XDECREF(old);
        Py_XDECREF(new);
    }
    PyObject *both = result ? NULL : PyTuple_Pack(2, piles, fields);
    Py_XDECREF(piles);
    Py_XDECREF(fields);
    return both;
}
